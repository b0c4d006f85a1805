/* Real windows in the test's own process, driven by real X events through xdotool. */
#pragma once

#include "app/application.h"
#include "app/window.h"
#include "support/screen/system.h"

/* Call it after g_test_init. It starts the application, which lives until the process ends. */
BsApplication *start_application (void);
/* A window that has been drawn. */
BsWindow *open_example (const char *name);
/* Destroys the window without asking, and checks that it is finalised. */
void close_window (gpointer window);

/* Runs the main loop until the condition holds. Aborts after 20 seconds. */
#define wait_until(condition)                                                                                          \
  for (gint64 deadline_ = g_get_monotonic_time () + 20 * G_TIME_SPAN_SECOND; !(condition);)                            \
  spin (deadline_, #condition)
void spin (gint64 deadline, const char *condition);
/* Until the events so far are handled and the window has been drawn again. */
void wait_for_frame (gpointer window);

/* The first mapped widget of this type under `root`, depth first, or NULL. */
gpointer find_widget (gpointer root, GType type);
/* The same, inside the control whose edit's function has this name. */
gpointer find_control_widget (gpointer root, const char *key, int i, int j, GType type);

/* Points are in the widget's coordinates. Each of these waits until the window has dealt with the events. */
void pointer_move (gpointer widget, BsPoint to);
void pointer_click (gpointer widget, BsPoint at);
void pointer_drag (gpointer widget, BsPoint from, BsPoint to);
/* Runs xdotool with these shell words, such as "key ctrl+z", with the keyboard's focus on the widget's window. */
void send_input (gpointer widget, const char *words);
