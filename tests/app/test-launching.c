/* The application among others on its bus: a second launch, and a session manager that wants to log out. */
#include "app/dialogs/import/import-dialog.h"
#include "support/answers.h"

#define MANAGER "org.gnome.SessionManager"

static int n_logout_holds; /* Atomic, as are the next two. */
static int manager_ready, launching;

static void
on_call (GDBusConnection *bus, const char *sender, const char *path, const char *interface, const char *method,
         GVariant *arguments, GDBusMethodInvocation *invocation, gpointer data)
{
  gboolean inhibit = g_str_equal (method, "Inhibit");
  guint flags;

  /* The flags serve as the cookie. */
  g_variant_get_child (arguments, inhibit ? 3 : 0, "u", &flags);
  if (flags & GTK_APPLICATION_INHIBIT_LOGOUT)
    g_atomic_int_add (&n_logout_holds, inhibit ? 1 : -1);
  g_dbus_method_invocation_return_value (invocation, inhibit ? g_variant_new ("(u)", flags) : NULL);
}

static void
on_named (GDBusConnection *bus, const char *name, gpointer data)
{
  g_atomic_int_set (&manager_ready, TRUE);
}

/* GTK waits for the manager's answers, so it has a thread of its own. */
static gpointer
run_manager (gpointer context)
{
  GDBusNodeInfo *node = g_dbus_node_info_new_for_xml (
      "<node><interface name='" MANAGER "'><method name='Uninhibit'><arg type='u'/></method><method name='Inhibit'>"
      "<arg type='s'/><arg type='u'/><arg type='s'/><arg type='u'/><arg type='u' direction='out'/></method>"
      "</interface></node>",
      NULL);

  g_main_context_push_thread_default (context);

  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  g_dbus_connection_register_object (bus, "/org/gnome/SessionManager", node->interfaces[0],
                                     &(GDBusInterfaceVTable){ on_call }, NULL, NULL, NULL);
  g_dbus_node_info_unref (node);
  g_bus_own_name_on_connection (bus, MANAGER, G_BUS_NAME_OWNER_FLAGS_NONE, on_named, NULL, NULL, NULL);
  for (;;)
    g_main_context_iteration (context, TRUE);
  return NULL;
}

static void
test_logout (void)
{
  skip_on_windows ("no session manager on the bus");

  BsWindow *window = open_example ("sea-bass-salmon");

  g_assert_cmpint (g_atomic_int_get (&n_logout_holds), ==, 0);
  set_mean (window, 14);
  set_mean (window, 15);
  wait_until (g_atomic_int_get (&n_logout_holds) == 1);
  fire (window, "win.revert");
  wait_until (g_atomic_int_get (&n_logout_holds) == 0);
  fire (window, "win.undo");
  wait_until (g_atomic_int_get (&n_logout_holds) == 1);
  close_window (window);
  wait_until (g_atomic_int_get (&n_logout_holds) == 0);
}

static gpointer
run_launch (gpointer script)
{
  g_autofree char *out = NULL, *err = NULL;
  int status = run_shell (script, &out, &err);

  g_atomic_int_set (&launching, FALSE);
  return GINT_TO_POINTER (status);
}

/* `line` is for bash, with $B as the program, which waits for this process to answer. Returns its exit status. */
static int
launch (const char *line)
{
  g_autofree char *quoted = g_shell_quote (line), *script = g_strconcat ("cd; bash -c ", quoted, NULL);

  g_atomic_int_set (&launching, TRUE);

  GThread *thread = g_thread_new ("launch", run_launch, script);
  wait_until (!g_atomic_int_get (&launching));
  return GPOINTER_TO_INT (g_thread_join (thread));
}

static void
assert_opens (const char *line, const char *title)
{
  g_autofree char *text = fixture_text ("decision");

  g_free (scratch_file ("two.bayes", text));
  g_assert_cmpint (launch (line), ==, 0);

  GtkWindow *window = await_window (BS_TYPE_WINDOW);
  g_assert_cmpstr (gtk_window_get_title (window), ==, title);
  close_window (window);
}

static void
test_descriptors (void)
{
  skip_on_windows ("no names for descriptors");
  assert_opens ("$B <(cat two.bayes)", "• Two normal classes");
  assert_opens ("cat two.bayes | $B /dev/stdin", "• Two normal classes");
  assert_opens ("$B - <two.bayes", "Two normal classes – two.bayes");
  g_assert_cmpint (launch ("$B <(printf 'x,y\\n1,2\\n2,3\\n3,5\\n')"), ==, 0);
  gtk_window_destroy (await_window (BS_TYPE_IMPORT_DIALOG));
}

static void
test_streams (void)
{
  assert_opens ("$B two.bayes", "Two normal classes – two.bayes");
  assert_opens ("cat two.bayes | $B -", "• Two normal classes");
  g_assert_cmpint (launch ("echo '{' | $B - 2>/dev/null"), ==, 1);
  answer ("standard input", "_Close");
  close_window (await_window (BS_TYPE_WINDOW));
}

/* GTK has taken the cairo renderer, and a program that is started from here would see no trace of that. */
static void
test_renderer (void)
{
  GtkWidget *window = gtk_window_new ();
  /* GTK would print a message if it came to cairo only after trying others. */
  GLogLevelFlags fatal = g_log_set_always_fatal (G_LOG_LEVEL_MESSAGE);

  gtk_widget_realize (window);
  g_log_set_always_fatal (fatal);
  g_assert_cmpstr (G_OBJECT_TYPE_NAME (gtk_native_get_renderer (GTK_NATIVE (window))), ==, "GskCairoRenderer");
  g_assert_null (g_getenv ("GSK_RENDERER"));
  g_assert_null (g_getenv ("GDK_DISABLE"));
  g_assert_cmpstr (g_getenv ("GDK_DEBUG"), ==, "default-settings");
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  g_unsetenv ("GSK_RENDERER");
  g_unsetenv ("GDK_DISABLE");
  g_setenv ("GDK_DEBUG", "default-settings", TRUE);
  g_thread_unref (g_thread_new ("manager", run_manager, g_main_context_new ()));
  wait_until (g_atomic_int_get (&manager_ready));
  start_application ();
  g_test_add_func ("/session/logout", test_logout);
  g_test_add_func ("/launch/descriptors", test_descriptors);
  g_test_add_func ("/launch/streams", test_streams);
  g_test_add_func ("/launch/renderer", test_renderer);
  return g_test_run ();
}
