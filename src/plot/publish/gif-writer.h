/* A sweep as a looping GIF. */
#pragma once

#include "plot/publish/frames.h"

GBytes *bs_gif_write (const BsFrames *frames, const BsExport *export, GError **error);
