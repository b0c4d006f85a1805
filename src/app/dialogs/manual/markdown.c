#include "app/dialogs/manual/markdown.h"

#include <md4c.h>

#define PICTURE_WIDTH 640
#define MAX_UNWRAPPED 22 /* Characters of a table's cell that is never broken. */
#define CELL_CHARS 18

typedef struct
{
  const BsMarkdownContext *context;
  GtkBox *page;
  GString *markup; /* Of the label that is being read. */
  char *picture;   /* Its path, while its description is being read. */

  GtkGrid *grid; /* The table or the list that is being read. A list has its bullets in one column. */
  int row, column;
  guint number; /* Of the next item of a numbered list, else 0. */
  guint depth;  /* Of lists. Those inside others are shown flat. */
} Reader;

static GtkWidget *
take_label (Reader *self, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "selectable", TRUE, NULL);

  gtk_label_set_markup (GTK_LABEL (label), g_strchomp (self->markup->str));
  /* The keyboard stops only at links. */
  gtk_widget_set_focusable (label, strstr (self->markup->str, "<a ") != NULL);
  g_string_truncate (self->markup, 0);
  if (style)
    gtk_widget_add_css_class (label, style);
  g_signal_connect_swapped (label, "activate-link", G_CALLBACK (self->context->follow), self->context->data);
  return label;
}

/* As GitHub makes it. */
static void
name_by_anchor (GtkWidget *heading)
{
  g_autoptr (GString) anchor = g_string_new ("#");

  for (const char *at = gtk_label_get_text (GTK_LABEL (heading)); *at; at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)) || strchr (" -_", *at))
      g_string_append_unichar (anchor, *at == ' ' ? '-' : g_unichar_tolower (g_utf8_get_char (at)));
  gtk_widget_set_name (heading, anchor->str);
}

static void
begin_grid (Reader *self, const char *style)
{
  self->grid = GTK_GRID (gtk_grid_new ());
  self->row = self->column = 0;
  gtk_widget_add_css_class (GTK_WIDGET (self->grid), style);
  gtk_box_append (self->page, GTK_WIDGET (self->grid));
}

static void
add_item (Reader *self)
{
  if (!self->markup->len)
    return;
  gtk_grid_attach (self->grid, take_label (self, NULL), 1, self->row, 1, 1);
  if (self->number)
    g_string_printf (self->markup, "%u.", self->number++);
  else
    g_string_assign (self->markup, "•");
  gtk_grid_attach (self->grid, take_label (self, "bullet"), 0, self->row++, 1, 1);
}

static void
add_cell (Reader *self, const char *style)
{
  GtkLabel *cell = GTK_LABEL (take_label (self, style));
  gboolean wraps = g_utf8_strlen (gtk_label_get_text (cell), -1) > MAX_UNWRAPPED;

  g_object_set (cell, "wrap", wraps, "width-chars", wraps ? CELL_CHARS : -1, "hexpand", wraps, NULL);
  gtk_grid_attach (self->grid, GTK_WIDGET (cell), self->column++, self->row, 1, 1);
}

static int
enter_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Reader *self = data;

  if (type == MD_BLOCK_TABLE)
    begin_grid (self, "table");
  else if ((type == MD_BLOCK_UL || type == MD_BLOCK_OL) && self->depth++ > 0)
    add_item (self);
  else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    {
      begin_grid (self, "list");
      self->number = type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *) detail)->start : 0;
    }
  return 0;
}

static int
leave_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Reader *self = data;

  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    self->depth--;
  else if (type == MD_BLOCK_LI)
    add_item (self);
  else if (self->depth)
    g_string_append_c (self->markup, '\n');
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    add_cell (self, type == MD_BLOCK_TH ? "heading" : NULL);
  else if (type == MD_BLOCK_TR)
    {
      self->row++;
      self->column = 0;
    }
  else if (type == MD_BLOCK_H)
    {
      gtk_box_append (self->page,
                      take_label (self, ((MD_BLOCK_H_DETAIL *) detail)->level == 1 ? "title-1" : "title-3"));
      name_by_anchor (gtk_widget_get_last_child (GTK_WIDGET (self->page)));
    }
  else if (self->markup->len)
    gtk_box_append (self->page, take_label (self, type == MD_BLOCK_CODE ? "code" : NULL));
  return 0;
}

static const char *
tag_of (MD_SPANTYPE type)
{
  return type == MD_SPAN_EM ? "i" : type == MD_SPAN_STRONG ? "b" : type == MD_SPAN_CODE ? "tt" : "a";
}

static int
enter_span (MD_SPANTYPE type, void *detail, void *data)
{
  Reader *self = data;

  if (type == MD_SPAN_IMG)
    {
      const MD_ATTRIBUTE *source = &((MD_SPAN_IMG_DETAIL *) detail)->src;

      self->picture = g_strndup (source->text, source->size);
    }
  else if (type == MD_SPAN_A)
    {
      const MD_ATTRIBUTE *link = &((MD_SPAN_A_DETAIL *) detail)->href;
      g_autofree char *escaped = g_markup_escape_text (link->text, link->size);

      g_string_append_printf (self->markup, "<a href=\"%s\">", escaped);
    }
  else
    g_string_append_printf (self->markup, "<%s>", tag_of (type));
  return 0;
}

char *
bs_markdown_resolve (const char *link, const char *folder)
{
  /* Resources have slashes on Windows too. */
  return g_strdelimit (g_canonicalize_filename (link, folder), G_DIR_SEPARATOR_S, '/');
}

/* A picture stands in a paragraph of its own. One that the toolkit cannot show leaves its description. */
static void
add_picture (Reader *self)
{
  g_autofree char *path = bs_markdown_resolve (self->picture, self->context->folder);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GdkTexture) texture = bytes ? gdk_texture_new_from_bytes (bytes, NULL) : NULL;
  g_autofree char *description = NULL;

  g_clear_pointer (&self->picture, g_free);
  if (!texture)
    return;

  int width = MIN (gdk_texture_get_width (texture), PICTURE_WIDTH);
  pango_parse_markup (self->markup->str, -1, 0, NULL, &description, NULL, NULL);
  g_string_truncate (self->markup, 0);
  /* In an overlay the picture has no say in the size. */
  GtkWidget *frame = g_object_new (GTK_TYPE_OVERLAY, "height-request",
                                   gdk_texture_get_height (texture) * width / gdk_texture_get_width (texture), NULL);
  gtk_overlay_add_overlay (GTK_OVERLAY (frame), g_object_new (GTK_TYPE_PICTURE, "paintable", texture,
                                                              "alternative-text", description, NULL));
  gtk_box_append (self->page, frame);
}

static int
leave_span (MD_SPANTYPE type, void *detail, void *data)
{
  Reader *self = data;

  if (type == MD_SPAN_IMG)
    add_picture (self);
  else
    g_string_append_printf (self->markup, "</%s>", tag_of (type));
  return 0;
}

static int
add_text (MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Reader *self = data;
  g_autofree char *escaped = g_markup_escape_text (text, size);

  g_string_append (self->markup, type == MD_TEXT_SOFTBR ? " " : escaped);
  return 0;
}

GtkWidget *
bs_markdown_new (const char *text, const BsMarkdownContext *context)
{
  const MD_PARSER parser = { 0,       MD_FLAG_TABLES | MD_FLAG_NOHTML, enter_block, leave_block, enter_span, leave_span,
                             add_text };
  g_autoptr (GString) markup = g_string_new (NULL);
  Reader reader = { context, GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12)), markup };

  md_parse (text, strlen (text), &parser, &reader);
  gtk_widget_add_css_class (GTK_WIDGET (reader.page), "markdown");
  return GTK_WIDGET (reader.page);
}
