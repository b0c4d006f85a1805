#include "io/codec.h"

const BsCodec bs_codec_estimation = { NULL };
