/* The real window: the time to its first frame, the CPU time while idle, the memory after many drags, and a frame while
 * a slider moves, for each example and for each kind and each use of a table at two sizes, and for three examples at
 * scale 2 as well. */
#include "io/examples.h"
#include "support/clock.h"
#include "support/drive.h"
#include "support/features.h"
#include "support/sizes.h"
#include "support/window.h"

#include <glib/gstdio.h>

#define FRAMES 90
#define DRAGS 10000

/* The children: each ends the moment that its window has been painted. */

static void
leave (void)
{
  _exit (0);
}

static void
on_map (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", leave, NULL);
}

static void
on_window_added (GtkApplication *application, GtkWindow *window)
{
  g_signal_connect (window, "map", G_CALLBACK (on_map), NULL);
}

static void
show_empty_window (GtkApplication *application)
{
  gtk_window_present (g_object_new (ADW_TYPE_APPLICATION_WINDOW, "application", application, "content",
                                    adw_header_bar_new (), "default-width", 1400, "default-height", 860, NULL));
}

static int
run_child (const char *which)
{
  /* Making ours chooses the renderer, for the empty window too. */
  gpointer application = g_str_equal (which, "empty-default") ? NULL : bs_application_new ();

  if (!g_str_equal (which, "bayescope"))
    {
      application = adw_application_new ("org.bayescope.Empty", G_APPLICATION_DEFAULT_FLAGS);
      g_signal_connect (application, "activate", G_CALLBACK (show_empty_window), NULL);
    }
  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), NULL);
  return g_application_run (application, 0, NULL);
}

static void
start_child (guint run, gpointer which)
{
  int status;

  g_assert_true (g_spawn_sync (NULL, (char *[]){ (char *) "/proc/self/exe", (char *) "--child", which, NULL }, NULL, 0,
                               NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

typedef struct
{
  GtkRange *slider;
  double origin, times[FRAMES];
  gint64 changed;
  guint n, ticks;
  BsDocument *document;
} Sweep;

static gboolean
on_tick (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  Sweep *sweep = data;

  const BsProblem *before = bs_document_get_problem (sweep->document);

  sweep->changed = g_get_monotonic_time ();
  gtk_range_set_value (sweep->slider,
                       sweep->origin
                           + (sweep->origin < 0.5 ? 0.25 : -0.25) * (1 - fabs (1 - (sweep->ticks++ % 30 + 1) / 15.0)));
  /* A slider of whole numbers does not change the problem at every step. */
  if (bs_document_get_problem (sweep->document) == before)
    sweep->changed = 0;
  return G_SOURCE_CONTINUE;
}

static void
on_painted (Sweep *sweep)
{
  if (sweep->changed && sweep->n < FRAMES)
    sweep->times[sweep->n++] = (double) (g_get_monotonic_time () - sweep->changed) / 1e3;
  sweep->changed = 0;
}

static void
time_frames (const char *name, GtkWidget *window)
{
  Sweep sweep = { find_widget (window, GTK_TYPE_SCALE), .document = bs_window_get_document (BS_WINDOW (window)) };
  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);

  wait_until (isnan (bs_document_get_progress (sweep.document)));
  if (sweep.slider)
    {
      gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_painted), &sweep);
      guint tick = gtk_widget_add_tick_callback (window, on_tick, &sweep, NULL);

      sweep.origin = gtk_range_get_value (sweep.slider);
      while (sweep.n < FRAMES)
        g_main_context_iteration (NULL, TRUE);
      gtk_widget_remove_tick_callback (window, tick);
      g_signal_handler_disconnect (clock, handler);
      g_print ("{\"job\": \"window frame at scale %d, %dx%d, %s\", \"ms\": %.2f}\n",
               gtk_widget_get_scale_factor (window), gtk_widget_get_width (window), gtk_widget_get_height (window),
               name, gsl_stats_median (sweep.times, 1, FRAMES));
    }
  close_window (window);
}

static gboolean
quit_loop (gpointer loop)
{
  g_main_loop_quit (loop);
  return G_SOURCE_REMOVE;
}

/* Returns the process's CPU time by then, in ms. */
static double
idle_for (guint seconds)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  struct timespec used;

  g_timeout_add (1000 * seconds, quit_loop, loop);
  g_main_loop_run (loop);
  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &used);
  return 1e3 * (double) used.tv_sec + (double) used.tv_nsec / 1e6;
}

static double
resident_megabytes (void)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &text, NULL, NULL));
  return g_ascii_strtod (strchr (text, ' '), NULL) * (double) sysconf (_SC_PAGESIZE) / (1 << 20);
}

/* The history is full after the first thousand. */
static void
measure_drags_and_rest (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  GtkRange *slider = find_widget (window, GTK_TYPE_SCALE);

  for (guint drag = 1; drag <= DRAGS + 1000; drag++)
    {
      gtk_range_set_value (slider, 0.5 + 0.4 * sin (drag));
      bs_document_commit (bs_window_get_document (window));
      if (drag % 10 == 0)
        wait_for_frame (window);
      if (drag == 1000 || drag == DRAGS + 1000)
        g_print ("{\"job\": \"memory after %u drags\", \"mb\": %.1f}\n", drag, resident_megabytes ());
    }

  double before = idle_for (4);
  g_print ("{\"job\": \"CPU time in 5 s of idling\", \"ms\": %.2f}\n", idle_for (5) - before);
  close_window (window);
}

/* GDK reads the scale as it starts, so this runs in a child. */
static int
time_scaled_frames (void)
{
  static const char *const names[] = { "sea-bass-salmon", "coin", "two-features" };

  g_setenv ("GDK_SCALE", "2", TRUE);
  start_application ();
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    time_frames (names[i], GTK_WIDGET (open_example (names[i])));
  return 0;
}

static void
time_document (BsApplication *application, const char *name, BsDocument *document)
{
  GtkWindow *window =
      bs_application_show (application, bs_document_get_problem (document), bs_document_get_view (document));

  wait_for_frame (window);
  time_frames (name, GTK_WIDGET (window));
}

static void
time_features (BsApplication *application, guint n_rows)
{
  g_autofree char *text = feature_table_new (n_rows), *folder = g_dir_make_tmp ("bayescope-XXXXXX", NULL);

  g_assert_cmpint (g_chdir (folder), ==, 0);
  g_assert_true (g_file_set_contents ("rows.csv", text, -1, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (features); i++)
    {
      g_autofree char *name = g_strdup_printf ("%s, %u rows", features[i].what, n_rows);
      g_autofree char *program = g_shell_quote (g_getenv ("BAYESCOPE")), *saved = NULL;
      g_autofree char *command = g_strjoin (" ", program, "save rows.csv", features[i].options, NULL);

      g_assert_true (g_spawn_command_line_sync (command, &saved, NULL, NULL, NULL));

      g_autoptr (BsDocument) document = document_from_text (saved);
      time_document (application, name, document);
    }
  g_unlink ("rows.csv");
  g_rmdir (folder);
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "--child"))
    return g_str_equal (argv[2], "scaled") ? time_scaled_frames () : run_child (argv[2]);
  bench ("first frame, empty libadwaita window", 7, start_child, (char *) "empty-default");
  bench ("first frame, empty libadwaita window, cairo renderer", 15, start_child, (char *) "empty");
  bench ("first frame, Bayescope", 15, start_child, (char *) "bayescope");
  start_child (0, (char *) "scaled");

  BsApplication *application = start_application ();
  measure_drags_and_rest ();
  for (const char *const *name = bs_example_names; *name; name++)
    time_frames (*name, GTK_WIDGET (open_example (*name)));
  for (guint i = 0; i < N_SIZED_PROBLEMS; i++)
    {
      g_autofree char *name = NULL, *text = sized_problem (i, &name);
      g_autoptr (BsDocument) document = document_from_text (text);

      time_document (application, name, document);
    }
  for (guint i = 0; i < G_N_ELEMENTS (feature_sizes); i++)
    time_features (application, feature_sizes[i]);
  return 0;
}
