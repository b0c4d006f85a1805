/* The search for one label's place among the ink that is there. Costs are in pixels of distance from its point. */
#pragma once

#include "plot/ink.h"

#define BS_LABEL_STRIDE 8   /* Along a curve, between the places that are worth trying. */
#define BS_LEADER_FROM 14.0 /* Further than its gap. */
#define BS_MAX_SHORTER 2

/* What a label names, which says where else it may go when its own point is crowded. */
typedef enum
{
  BS_NAMES_POINT,
  BS_NAMES_PEAK,  /* It may go along the lines that have its key, and in a drag it moves with its point. */
  BS_NAMES_LINE,  /* The same, but one point is about as good as another, so in a drag it stays. */
  BS_NAMES_PANEL, /* A note in a corner. It may take another corner, and has no leader. */
} BsNamed;

/* Where a label may lie about the point that it names. */
typedef struct
{
  BsPoint towards; /* The side it would rather be on, such as { 0, −1 } for above. */
  double gap;      /* The least distance. With 0 it may lie on the point. */
  double reach; /* How much further it would go. Far from the point it gets a leader line. With −1 it stays on it. */
  BsNamed names;
  gboolean optional;                   /* It would rather be left out than lie over a line. */
  gboolean on_faint;                   /* Faint lines give way to it. */
  const char *shorter[BS_MAX_SHORTER]; /* Other wordings, for when the text has no clear place. */
} BsLeeway;

typedef enum
{
  BS_FIT_ROOMY,
  BS_FIT_TIGHT, /* With less margin, and perhaps a longer leader. */
  BS_FIT_COVERING,
} BsLabelFit;

typedef struct
{
  BsPoint anchor, tip; /* The label's own point, and the one that it points to. */
  BsPoint middle;
  gboolean covers;
} BsLabelPlace;

typedef struct
{
  BsCanvas *canvas; /* With the label's panel and tag. */
  const BsLeeway *leeway;
  BsPoint at, size;
  BsLabelFit fit;
  const BsLabelPlace *held; /* Where a drag would keep it. May be NULL. */
  gboolean unchanged;       /* It was there in these words. */
  double least;             /* The cost to beat. */
  BsLabelPlace best;
} BsPlacing;

/* Returns whether it found a place that costs less than `least` did. */
gboolean bs_placing_search (BsPlacing *self);
/* The last frame's place, moved as what it points to has moved. */
BsLabelPlace bs_placing_carry (const BsPlacing *self, BsLabelPlace last);
/* Whether the box lies inside `within` and over no label. */
gboolean bs_placing_is_free (const BsCanvas *canvas, BsRect within, BsRect box);
/* Whether a label of this size has a clear place close to the point, on the side that it would rather be. */
gboolean bs_placing_has_room (const BsCanvas *canvas, BsPoint size, BsPoint at, BsLeeway leeway);
