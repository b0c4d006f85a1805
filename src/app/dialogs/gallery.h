/* The gallery of examples. */
#pragma once

#include "app/window.h"

void bs_gallery_show (BsWindow *parent);
