/* A page of Markdown as widgets: headings, paragraphs, lists, code, tables and pictures. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *folder; /* Of the page among the resources. Its pictures are found from there. */
  /* Gets a label's "activate-link", with `data` first. */
  gboolean (*follow) (gpointer data, const char *link);
  gpointer data;
} BsMarkdownContext;

/* A box with a child for each block. A heading has its anchor, such as "#changing-things", as its widget name. */
GtkWidget *bs_markdown_new (const char *text, const BsMarkdownContext *context);
/* The path among the resources that a link from `folder` leads to. */
char *bs_markdown_resolve (const char *link, const char *folder);
