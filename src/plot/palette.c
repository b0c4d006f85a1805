#include "plot/palette.h"

#define LEAST_LUMA_IN_DARK 0.55

/* Okabe and Ito's hues, which stay apart under the common colour blindnesses, made dark or light enough for text. */
static const guint32 class_colours[][BS_PALETTE_SIZE] = {
  [BS_THEME_LIGHT] = { 0x0072b2, 0xc85400, 0x008561, 0xb2548a, 0x9c7000, 0x2b8fbf, 0x5b4bb0, 0x6b5747 },
  [BS_THEME_DARK] = { 0x5cb3f0, 0xff9147, 0x35c99c, 0xe89bc6, 0xecc94b, 0x9be0f0, 0xb0a4f5, 0xc9b49f },
  [BS_THEME_PRINT] = { 0x000000, 0x505050, 0x282828, 0x686868, 0x000000, 0x505050, 0x282828, 0x686868 },
};

/* From BS_INK downwards: ink, muted, alert, paper, faint. */
static const guint32 other_colours[][5] = {
  [BS_THEME_LIGHT] = { 0x241f31, 0x5e5c64, 0xc01c28, 0xffffff, 0xd5d3d0 },
  [BS_THEME_DARK] = { 0xf6f5f4, 0xb4b2b0, 0xff7b72, 0x1e1e1e, 0x48484a },
  [BS_THEME_PRINT] = { 0x000000, 0x484848, 0x000000, 0xffffff, 0xc8c8c8 },
};

static BsRgb
from_hex (guint32 hex)
{
  return (BsRgb){ (hex >> 16 & 0xff) / 255.0, (hex >> 8 & 0xff) / 255.0, (hex & 0xff) / 255.0 };
}

BsRgb
bs_palette_colour (BsTheme theme, gboolean high_contrast, int colour)
{
  BsRgb rgb =
      from_hex (colour >= 0 ? class_colours[theme][colour % BS_PALETTE_SIZE] : other_colours[theme][-1 - colour]);

  if (high_contrast && colour != BS_PAPER)
    return bs_rgb_mix (rgb, from_hex (theme == BS_THEME_DARK ? 0xffffff : 0), colour >= 0 ? 0.25 : 0.5);
  return rgb;
}

BsRgb
bs_palette_adapt (BsTheme theme, guint32 colour)
{
  BsRgb rgb = from_hex (colour);
  double luma = 0.299 * rgb.red + 0.587 * rgb.green + 0.114 * rgb.blue;

  if (theme != BS_THEME_DARK || luma >= LEAST_LUMA_IN_DARK)
    return rgb;
  return bs_rgb_mix (rgb, from_hex (0xffffff), (LEAST_LUMA_IN_DARK - luma) / (1 - luma));
}

BsRgb
bs_rgb_mix (BsRgb a, BsRgb b, double amount)
{
  return (BsRgb){ a.red + amount * (b.red - a.red), a.green + amount * (b.green - a.green),
                  a.blue + amount * (b.blue - a.blue) };
}

BsDash
bs_palette_dash (BsTheme theme, int colour, BsDash dash)
{
  if (dash != BS_DASH_OF_COLOUR)
    return dash;
  return BS_DASH_SOLID + (colour < 0 ? 0 : theme == BS_THEME_PRINT ? colour % 5 : colour / BS_PALETTE_SIZE % 5);
}

int
bs_dash_lengths (BsDash dash, double *lengths)
{
  static const double patterns[][4] = {
    [BS_DASH_LONG] = { 4.5, 2 },
    [BS_DASH_DOTS] = { 1.4, 2 },
    [BS_DASH_MIXED] = { 5, 1.6, 1.2, 1.6 },
    [BS_DASH_SHORT] = { 2.5, 1.3 },
  };

  memcpy (lengths, patterns[dash], sizeof patterns[dash]);
  return dash == BS_DASH_SOLID ? 0 : dash == BS_DASH_MIXED ? 4 : 2;
}
