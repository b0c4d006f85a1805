#include "plot/curve-table.h"

#include "model/csv.h"
#include "plot/axes.h"
#include "plot/figure.h"

static BsAxes
find_axes (const BsCanvas *canvas, const char *key)
{
  for (guint i = 0; i < canvas->panels->len; i++)
    if (g_strcmp0 (g_array_index (canvas->panels, BsAxes, i).key, key) == 0)
      return g_array_index (canvas->panels, BsAxes, i);
  return (BsAxes){ 0 };
}

/* A row for each point, since each named curve is sampled where it needs to be. */
GBytes *
bs_curve_table_write (const BsExport *export, const BsScene *scene, GError **error)
{
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  const GArray *marks = canvas->marks;
  BsCsv csv = { g_string_new ("panel,curve,x,y\n"), ',', '.' };
  gsize header = csv.text->len;

  bs_figure_build (canvas, export->width, export->height, scene, &(BsStyle){ 0 });
  for (guint i = 0; i < marks->len; i++)
    {
      const BsMark *curve = &g_array_index (marks, BsMark, i);
      BsAxes axes = find_axes (canvas, curve->panel);

      for (guint k = 0; curve->text && k < curve->n_data; k++)
        {
          bs_csv_add_text (&csv, curve->panel);
          bs_csv_add_text (&csv, curve->text);
          bs_csv_add_number (&csv, bs_axis_to_user (&axes.x, curve->data[k].x));
          bs_csv_add_number (&csv, bs_axis_to_user (&axes.y, curve->data[k].y));
          bs_csv_end_row (&csv);
        }
    }
  if (csv.text->len > header)
    return g_string_free_to_bytes (csv.text);
  g_string_free (csv.text, TRUE);
  bs_fail (error, _ ("the chosen panels have no curves"));
  return NULL;
}
