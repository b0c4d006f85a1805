/* Values that depend on each other, typed one after another into the real window. */
#include "model/decision/decision.h"
#include "support/close.h"
#include "support/drive.h"
#include "support/window.h"

static void
type_into (BsWindow *window, const char *key, int i, int j, const char *text)
{
  GtkWidget *field = find_control_widget (window, key, i, j, GTK_TYPE_ENTRY);
  g_autofree char *quoted = g_shell_quote (text), *words = g_strconcat ("type ", quoted, NULL);

  gtk_widget_grab_focus (field);
  send_input (field, words);
  send_input (field, "key Return");
}

static void
test_priors (void)
{
  BsWindow *window = open_example ("two-features");
  const char *sets[][3] = { { "0.5", "0.3", "0.2" }, { "0.5", "0.1", "0.4" } };

  for (guint set = 0; set < G_N_ELEMENTS (sets); set++)
    {
      for (int k = 0; k < 3; k++)
        type_into (window, "bs_edit_prior", k, 0, sets[set][k]);
      for (int k = 0; k < 3; k++)
        {
          g_autofree char *path = g_strdup_printf ("classes/%d/prior", k);

          assert_close (result (bs_window_get_document (window), path), g_ascii_strtod (sets[set][k], NULL), 0);
        }
    }
  close_window (window);
}

static void
test_mathematics (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  GtkEntry *field = GTK_ENTRY (find_control_widget (window, "bs_edit_class_name", 0, 0, GTK_TYPE_ENTRY));

  type_into (window, "bs_edit_class_name", 0, 0, "$x_1$");
  wait_for_frame (window);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (field)), ==, "$x_1$");
  g_assert_null (gtk_entry_get_attributes (field));
  send_input (window, "key Tab");
  wait_until (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (field)), "x1"));
  g_assert_nonnull (gtk_entry_get_attributes (field));
  g_assert_cmpstr (bs_class_name (bs_decision (bs_document_get_problem (bs_window_get_document (window))), 0), ==,
                   "$x_1$");
  close_window (window);
}

/* Each matrix passes through ones that are not positive definite on the way from the one before. */
static void
test_covariance (void)
{
  BsWindow *window = open_example ("parabola");
  BsDocument *document = bs_window_get_document (window);
  const char *matrices[][3] = { { "1", "30", "1000" }, { "0.01", "0.005", "0.02" }, { "90", "8", "1" } };

  g_assert_true (use_control (document, "bs_edit_option", BS_OPTION_MATRICES, 0, (BsInput){ 1 }, NULL));
  wait_for_frame (window);
  for (guint m = 0; m < G_N_ELEMENTS (matrices); m++)
    {
      type_into (window, "bs_edit_variance", 0, 0, matrices[m][0]);
      type_into (window, "bs_edit_covariance", 0, 0, matrices[m][1]);
      type_into (window, "edit_mirrored_covariance", 0, 0, matrices[m][1]);
      type_into (window, "bs_edit_variance", 0, 1, matrices[m][2]);
      assert_close (result (document, "classes/0/density/covariance/0/0"), g_ascii_strtod (matrices[m][0], NULL), 0);
      assert_close (result (document, "classes/0/density/covariance/1/0"), g_ascii_strtod (matrices[m][1], NULL), 0);
      assert_close (result (document, "classes/0/density/covariance/1/1"), g_ascii_strtod (matrices[m][2], NULL), 0);
    }
  close_window (window);
}

static void
test_ends_of_a_uniform (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  BsDocument *document = bs_window_get_document (window);

  choose (document, "choose_family", 0, "Uniform");
  wait_for_frame (window);
  type_into (window, "bs_edit_parameter", 0, 0, "50");
  type_into (window, "bs_edit_parameter", 0, 1, "60");
  assert_close (result (document, "classes/0/density/low"), 50, 0);
  assert_close (result (document, "classes/0/density/high"), 60, 0);
  close_window (window);
}

/* Each refusal brings a message, sooner than the one before has settled. */
static void
test_refusals_in_a_row (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  gint64 settled = g_get_monotonic_time () + G_TIME_SPAN_SECOND;

  for (guint i = 0; i < 4; i++)
    {
      bs_window_notify (window, i < 3 ? "earlier" : "latest");
      wait_for_frame (window);
    }
  while (g_get_monotonic_time () < settled)
    wait_for_frame (window);

  GtkLabel *label = find_widget (find_widget (window, g_type_from_name ("AdwToastWidget")), GTK_TYPE_LABEL);
  g_assert_cmpstr (gtk_label_get_text (label), ==, "latest");
  close_window (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  start_application ();
  g_test_add_func ("/typing/priors", test_priors);
  g_test_add_func ("/typing/covariance", test_covariance);
  g_test_add_func ("/typing/ends-of-a-uniform", test_ends_of_a_uniform);
  g_test_add_func ("/typing/refusals-in-a-row", test_refusals_in_a_row);
  g_test_add_func ("/typing/mathematics", test_mathematics);
  return g_test_run ();
}
