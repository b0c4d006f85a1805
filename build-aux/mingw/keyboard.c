/* A keyboard layout for wine. GDK reads the keys' letters from the tables in the layout's DLL, and wine has none. */
#include <windows.h>

#define NO_LETTER 0xf000
#define N_KEYS 256

enum
{
  SHIFT = 1,
  CONTROL = 2,
  ALT = 4,
};

typedef struct
{
  BYTE key, attributes;
  WCHAR letters[2]; /* Without and with shift. */
} Key;

static Key keys[N_KEYS];
static const BYTE modifier_keys[][2] = { { VK_SHIFT, SHIFT }, { VK_CONTROL, CONTROL }, { VK_MENU, ALT }, { 0 } };
static const struct
{
  const void *keys;
  WORD most;
  BYTE levels[SHIFT + 1];
} modifiers = { modifier_keys, SHIFT, { 0, 1 } };
static const struct
{
  const Key *keys;
  BYTE n_levels, key_size;
} key_tables[] = { { keys, 2, sizeof (Key) }, { 0 } };
/* As much of Windows' KBDTABLES as GDK reads. */
static const void *const layout[] = { &modifiers, key_tables };

__declspec(dllexport) const void *KbdLayerDescriptor (void);

const void *
KbdLayerDescriptor (void)
{
  for (WCHAR letter = ' '; letter <= '~'; letter++)
    {
      SHORT stroke = VkKeyScanW (letter);
      Key *key = keys;

      while (key->key && key->key != LOBYTE (stroke))
        key++;
      if (!key->key)
        *key = (Key){ LOBYTE (stroke), 0, { NO_LETTER, NO_LETTER } };
      key->letters[HIBYTE (stroke) & SHIFT] = letter;
    }
  return layout;
}
