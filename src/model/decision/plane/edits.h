/* The edits of a problem with two features or more. They act on the view's pair of features. */
#pragma once

#include "math/decide/space/conic.h"
#include "model/decision/edits.h"

/* The textbook cases. */
typedef enum
{
  BS_TIE_FREE,
  BS_TIE_DIAGONAL,
  BS_TIE_SHARED,
  BS_TIE_ROUND,
} BsTie;

/* Handles sit on the contour at this many SDs. */
#define BS_GRIP_SDS 2.0

/* The j of an edit that names a component and a direction: 0 across, 1 up. */
#define BS_PART(component, axis) (2 * (component) + (axis))

/* The two half-axes of a component's 1 SD ellipse as it looks when `aspect` up is as long as 1 across. Each is x and y
 * in data. The first points more or less right, and the second more or less up. */
void bs_plane_half_axes (const double covariance[4], double aspect, double axes[2][2]);
/* The open range of correlations between the pair that the component's other correlations allow. */
BsRange bs_plane_correlation_range (const BsComponent *component, guint n_features, const guint pair[2]);

/* i is the class, and j a BS_PART. */
gboolean bs_edit_mean (BsChange *change, GError **error);
gboolean bs_edit_sd (BsChange *change, GError **error);
gboolean bs_edit_variance (BsChange *change, GError **error);
/* Puts the end of a half-axis at the point, and keeps the length of the other. */
gboolean bs_edit_half_axis (BsChange *change, GError **error);

/* i is the class, and j the component. */
gboolean bs_edit_centre (BsChange *change, GError **error);
gboolean bs_edit_correlation (BsChange *change, GError **error);
gboolean bs_edit_covariance (BsChange *change, GError **error);

/* i is a BsTie. Each case is made from the free covariances, which come back unless one has been edited since. */
gboolean bs_edit_tie (BsChange *change, GError **error);

/* Whether bs_edit_add_feature applies: there are no rows, and every class is normal or a mixture. */
gboolean bs_plane_can_add_feature (const BsDecision *problem);
gboolean bs_edit_add_feature (BsChange *change, GError **error);
/* i is the feature. */
gboolean bs_edit_remove_feature (BsChange *change, GError **error);
/* Puts a feature on axis i. If it was on the other, the two change places. */
gboolean bs_edit_axis (BsChange *change, GError **error);

/* i is the class, and j the row. The fit follows. */
gboolean bs_edit_add_row (BsChange *change, GError **error);
gboolean bs_edit_move_row (BsChange *change, GError **error);
gboolean bs_edit_remove_row (BsChange *change, GError **error);
