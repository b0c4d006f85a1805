#include "app/dialogs/import/reading-bar.h"

/* Codes are parted by a semicolon, by a comma and a space, or by a space before a number. */
#define CODE_SEPARATOR ";|,\\s|\\s(?=[-−]?[0-9])"

enum
{
  SHEET,
  ENCODING,
  SEPARATOR,
  DECIMAL,
  HEADER,
  CENSORED,
  N_LISTS,
};

#define SPACING 8
#define MAX_CHOICES 7
#define MAX_SKIPPED 1000000

/* Each is named after its option. Choices are in the order of `separators`, BsDecimal, BsHeader and BsCensored. */
static const struct
{
  const char *name, *caption, *choices[MAX_CHOICES + 1];
} lists[N_LISTS] = {
  [SHEET] = { "sheet", N_ ("Shee_t") },
  [ENCODING] = { "encoding", N_ ("_Encoding"), { "UTF-8", "CP949", "Windows-1252", "UTF-16" } },
  [SEPARATOR] = { "separator",
                  N_ ("Se_parator"),
                  { N_ ("Auto"), N_ ("Comma"), N_ ("Semicolon"), N_ ("Tab"), N_ ("Spaces"), N_ ("Bar"),
                    N_ ("Colon") } },
  [DECIMAL] = { "decimal", N_ ("_Decimal mark"), { N_ ("Auto"), N_ ("Point"), N_ ("Comma") } },
  [HEADER] = { "header", N_ ("_Header"), { N_ ("Auto"), N_ ("Yes"), N_ ("No") } },
  [CENSORED] = { "censored",
                 N_ ("_Values beyond a limit"),
                 { N_ ("Ask"), N_ ("The Limit"), N_ ("Half the Limit"), N_ ("Leave Them Out") } },
};
static const char separators[] = { '\0', ',', ';', '\t', ' ', '|', ':' };

struct _BsReadingBar
{
  GtkBox parent_instance;

  guint chosen[N_LISTS]; /* By the user. Where that is 0, the list shows what the reader found. */
  guint skip, n_skipped; /* Asked for, and found: the reader may pass over more. */
  BsConventions codes;
  gboolean showing;

  GtkDropDown *lists[N_LISTS];
  GtkSpinButton *skipped;
  GtkEditable *missing;
};

G_DEFINE_FINAL_TYPE (BsReadingBar, bs_reading_bar, GTK_TYPE_BOX)

BsTableOptions
bs_reading_bar_get_options (BsReadingBar *self)
{
  GtkStringObject *sheet = gtk_drop_down_get_selected_item (self->lists[SHEET]);

  return (BsTableOptions){ lists[ENCODING].choices[self->chosen[ENCODING]],
                           separators[self->chosen[SEPARATOR]],
                           self->chosen[DECIMAL],
                           self->chosen[HEADER],
                           self->skip,
                           .conventions = { self->codes.missing, self->chosen[CENSORED] },
                           .sheet = sheet ? gtk_string_object_get_string (sheet) : NULL };
}

void
bs_reading_bar_show_layout (BsReadingBar *self, const BsTableLayout *layout)
{
  const char *separator = memchr (separators, layout->separator, sizeof separators);
  BsHeader header = layout->header ? BS_HEADER_YES : BS_HEADER_NO;

  self->showing = TRUE;
  gtk_drop_down_set_selected (self->lists[SEPARATOR], separator ? separator - separators : 0);
  gtk_drop_down_set_selected (self->lists[DECIMAL], layout->decimal);
  gtk_drop_down_set_selected (self->lists[HEADER], layout->header_in_doubt ? BS_HEADER_AUTO : header);
  gtk_adjustment_set_lower (gtk_spin_button_get_adjustment (self->skipped), self->skip ? 0 : layout->n_skipped);
  gtk_spin_button_set_value (self->skipped, layout->n_skipped);
  self->n_skipped = layout->n_skipped;
  self->showing = FALSE;
}

static void
show_list (BsReadingBar *self, guint list, gboolean visible)
{
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->lists[list])), visible);
}

void
bs_reading_bar_show_sheets (BsReadingBar *self, const char *const *names, guint chosen)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new (names);

  self->showing = TRUE;
  gtk_drop_down_set_model (self->lists[SHEET], G_LIST_MODEL (list));
  gtk_drop_down_set_selected (self->lists[SHEET], chosen);
  self->showing = FALSE;
  show_list (self, SHEET, TRUE);
  show_list (self, ENCODING, FALSE);
  show_list (self, SEPARATOR, FALSE);
}

void
bs_reading_bar_set_conventions (BsReadingBar *self, const BsConventions *conventions)
{
  g_autofree char *codes = conventions->missing ? g_strjoinv ("; ", conventions->missing) : g_strdup ("");

  bs_conventions_merge (&self->codes, conventions);
  self->chosen[CENSORED] = conventions->censored;
  self->showing = TRUE;
  gtk_editable_set_text (self->missing, codes);
  gtk_drop_down_set_selected (self->lists[CENSORED], conventions->censored);
  self->showing = FALSE;
  show_list (self, CENSORED, conventions->censored != BS_CENSORED_ASK);
}

static void
on_control_changed (BsReadingBar *self, GParamSpec *pspec, gpointer control)
{
  if (self->showing)
    return;
  for (guint i = 0; i < N_LISTS; i++)
    if (control == self->lists[i])
      self->chosen[i] = gtk_drop_down_get_selected (control);
  /* Another sheet has its own titles and header. */
  if (control == self->lists[SHEET])
    self->skip = self->chosen[HEADER] = 0;
  if (control == self->missing)
    {
      g_auto (GStrv) codes = g_regex_split_simple (CODE_SEPARATOR, gtk_editable_get_text (self->missing), 0, 0);

      bs_conventions_clear (&self->codes);
      bs_conventions_merge (&self->codes, &(BsConventions){ codes });
    }
  if (control == self->skipped)
    {
      guint skip = gtk_spin_button_get_value_as_int (control);

      /* Going down must ask for less than before, or the reader would only find the same lines again. */
      self->skip = self->skip && skip < self->n_skipped ? MIN (skip, self->skip - 1) : skip;
      self->n_skipped = skip;
    }
  g_signal_emit_by_name (self, "changed");
}

static void
on_answer (GObject *button, GtkDropDown *list)
{
  gtk_drop_down_set_selected (list, GPOINTER_TO_UINT (g_object_get_data (button, "position")));
}

static void
offer (BsReadingBar *self, guint list, guint position, const char *label, GtkBox *box)
{
  if (position == gtk_drop_down_get_selected (self->lists[list]))
    return;

  GtkWidget *button = gtk_button_new_with_label (label);
  g_object_set_data (G_OBJECT (button), "position", GUINT_TO_POINTER (position));
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_answer), self->lists[list], G_CONNECT_DEFAULT);
  gtk_box_append (box, button);
}

static void
offer_all (BsReadingBar *self, guint list, guint first, GtkBox *box)
{
  show_list (self, list, TRUE);
  for (guint i = first; lists[list].choices[i]; i++)
    offer (self, list, i, _ (lists[list].choices[i]), box);
}

static void
on_code (GObject *button, GtkEditable *missing)
{
  const char *old = gtk_editable_get_text (missing);
  g_autofree char *codes = g_strconcat (old, *old ? "; " : "", g_object_get_data (button, "code"), NULL);

  gtk_editable_set_text (missing, codes);
}

static void
offer_code (BsReadingBar *self, const char *code, GtkBox *box)
{
  g_autofree char *label = g_strdup_printf (_ ("Count “%s” as Missing"), code);

  if (g_regex_match_simple (CODE_SEPARATOR, code, 0, 0))
    return;

  GtkWidget *button = gtk_button_new_with_label (label);
  g_object_set_data (G_OBJECT (button), "code", (char *) code);
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_code), self->missing, G_CONNECT_DEFAULT);
  gtk_box_append (box, button);
}

void
bs_reading_bar_offer_answers (BsReadingBar *self, BsRemedy remedy, GtkBox *box)
{
  const char *option = remedy.option;

  if (g_str_equal (option, "missing"))
    offer_code (self, remedy.values, box);
  if (g_str_equal (option, lists[ENCODING].name))
    offer_all (self, ENCODING, 0, box);
  if (g_str_equal (option, lists[CENSORED].name))
    offer_all (self, CENSORED, BS_CENSORED_LIMIT, box);
  if (g_str_equal (option, lists[DECIMAL].name))
    {
      offer (self, DECIMAL, BS_DECIMAL_POINT, _ ("Point, as in 1,234.5"), box);
      offer (self, DECIMAL, BS_DECIMAL_COMMA, _ ("Comma, as in 1.234,5"), box);
    }
  if (g_str_equal (option, lists[HEADER].name))
    {
      offer (self, HEADER, BS_HEADER_YES, _ ("It Names the Columns"), box);
      offer (self, HEADER, BS_HEADER_NO, _ ("It Is Data"), box);
    }
}

static void
bs_reading_bar_finalize (GObject *object)
{
  bs_conventions_clear (&BS_READING_BAR (object)->codes);
  G_OBJECT_CLASS (bs_reading_bar_parent_class)->finalize (object);
}

/* The list of sheets tells of a change as it loses its names. */
static void
bs_reading_bar_dispose (GObject *object)
{
  BS_READING_BAR (object)->showing = TRUE;
  G_OBJECT_CLASS (bs_reading_bar_parent_class)->dispose (object);
}

static void
bs_reading_bar_class_init (BsReadingBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = bs_reading_bar_dispose;
  G_OBJECT_CLASS (klass)->finalize = bs_reading_bar_finalize;
  g_signal_new ("changed", BS_TYPE_READING_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

/* Puts a control under its caption, at the end of a row. A change of `property` is one of the options. */
static gpointer
add_field (BsReadingBar *self, GtkWidget *row, const char *name, const char *caption, gpointer control,
           const char *property)
{
  GtkWidget *field = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "name", name,
                                   "hexpand", TRUE, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", caption, "use-underline", TRUE, "mnemonic-widget", control,
                                   "xalign", 0.0, "margin-start", 2, NULL);
  g_autofree char *signal = g_strconcat ("notify::", property, NULL);

  gtk_widget_add_css_class (label, "caption");
  gtk_box_append (GTK_BOX (field), label);
  gtk_box_append (GTK_BOX (field), control);
  gtk_box_append (GTK_BOX (row), field);
  g_signal_connect_object (control, signal, G_CALLBACK (on_control_changed), self, G_CONNECT_SWAPPED);
  return control;
}

static void
add_list (BsReadingBar *self, GtkWidget *row, guint list)
{
  GtkStringList *choices = gtk_string_list_new (NULL);

  for (const char *const *choice = lists[list].choices; *choice; choice++)
    gtk_string_list_append (choices, _ (*choice));
  self->lists[list] = add_field (self, row, lists[list].name, _ (lists[list].caption),
                                 gtk_drop_down_new (G_LIST_MODEL (choices), NULL), "selected");
}

static void
bs_reading_bar_init (BsReadingBar *self)
{
  GtkWidget *layout = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING),
            *values = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING);
  GtkWidget *skipped = g_object_new (
      GTK_TYPE_SPIN_BUTTON, "adjustment", gtk_adjustment_new (0, 0, MAX_SKIPPED, 1, 10, 0), "numeric", TRUE,
      "width-chars", 2, "max-width-chars", 2, "tooltip-text", _ ("Lines above the table, such as a title"), NULL);
  GtkWidget *missing = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("None, or such as -200; 9999"),
                                     "activates-default", TRUE, NULL);

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", SPACING, NULL);
  gtk_box_append (GTK_BOX (self), layout);
  gtk_box_append (GTK_BOX (self), values);
  for (guint list = SHEET; list <= HEADER; list++)
    add_list (self, layout, list);
  self->skipped = add_field (self, layout, "skip", _ ("S_kipped lines"), skipped, "value");
  self->missing = add_field (self, values, "missing", _ ("_Missing-value codes"), missing, "text");
  add_list (self, values, CENSORED);
  show_list (self, SHEET, FALSE);
  show_list (self, CENSORED, FALSE);
}
