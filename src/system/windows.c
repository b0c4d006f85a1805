#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <libintl.h>
#include <locale.h>
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define MAX_LONG_PATH 32768
/* What Windows puts before a path that it has resolved, on a drive and on a share. */
#define DRIVE_PREFIX "\\\\?\\"
#define SHARE_PREFIX "\\\\?\\UNC"

const int bs_system_open_flags = O_BINARY | O_NOINHERIT;

static UINT console_code_page;

static void
restore_console (void)
{
  SetConsoleOutputCP (console_code_page);
}

char **
bs_system_start (char **argv)
{
  setlocale (LC_ALL, "");
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (!isatty (fd))
      _setmode (fd, O_BINARY);
  console_code_page = GetConsoleOutputCP ();
  SetConsoleOutputCP (CP_UTF8);
  atexit (restore_console);
  /* Figures are to be set in the same way as elsewhere, and in the font that comes with the program. */
  g_setenv ("PANGOCAIRO_BACKEND", "fontconfig", FALSE);
  return g_win32_get_command_line ();
}

void
bs_system_divert_printf (void)
{
  stdout->_file = STDERR_FILENO;
}

char *
bs_system_find_program (void)
{
  g_autofree wchar_t *path = g_new (wchar_t, MAX_LONG_PATH);

  return GetModuleFileNameW (NULL, path, MAX_LONG_PATH) ? g_utf16_to_utf8 (path, -1, NULL, NULL, NULL) : NULL;
}

void
bs_system_trim_memory (void)
{
}

gpointer
bs_system_try_allocate (gsize size)
{
  return g_try_malloc (size);
}

static HANDLE
open_handle (const char *path, DWORD access, DWORD sharing, DWORD creation)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);

  return CreateFileW (wide, access, sharing, NULL, creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* NULL unless it is a file or a folder. */
static wchar_t *
path_of_handle (HANDLE handle)
{
  g_autofree wchar_t *path = g_new (wchar_t, MAX_LONG_PATH);

  return GetFileType (handle) == FILE_TYPE_DISK && GetFinalPathNameByHandleW (handle, path, MAX_LONG_PATH, 0)
             ? g_steal_pointer (&path)
             : NULL;
}

char *
bs_system_real_path (const char *path)
{
  HANDLE handle = open_handle (path, 0, SHARE_ALL, OPEN_EXISTING);

  if (handle == INVALID_HANDLE_VALUE)
    return NULL;

  g_autofree wchar_t *wide = path_of_handle (handle);
  g_autofree char *real = wide ? g_utf16_to_utf8 (wide, -1, NULL, NULL, NULL) : NULL;
  CloseHandle (handle);
  /* Some virtual drives cannot resolve a path. */
  if (!real)
    return g_canonicalize_filename (path, NULL);
  if (g_str_has_prefix (real, SHARE_PREFIX))
    return g_strconcat ("\\", real + strlen (SHARE_PREFIX), NULL);
  return g_strdup (real + strlen (DRIVE_PREFIX));
}

char *
bs_system_follow_links (const char *path)
{
  char *real = bs_system_real_path (path);

  return real ? real : g_strdup (path);
}

gboolean
bs_system_is_descriptor (const char *path, int *own)
{
  return FALSE;
}

static gboolean
find_regular (const char *path, DWORD standard, BY_HANDLE_FILE_INFORMATION *status)
{
  gboolean piped = g_str_equal (path, "-");
  HANDLE handle = piped ? GetStdHandle (standard) : open_handle (path, 0, SHARE_ALL, OPEN_EXISTING);
  gboolean found = GetFileType (handle) == FILE_TYPE_DISK && GetFileInformationByHandle (handle, status);

  if (!piped && handle != INVALID_HANDLE_VALUE)
    CloseHandle (handle);
  return found && !(status->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

gboolean
bs_system_same_file (const char *input, const char *output)
{
  BY_HANDLE_FILE_INFORMATION a, b;

  return find_regular (input, STD_INPUT_HANDLE, &a) && find_regular (output, STD_OUTPUT_HANDLE, &b)
         && a.dwVolumeSerialNumber == b.dwVolumeSerialNumber && a.nFileIndexHigh == b.nFileIndexHigh
         && a.nFileIndexLow == b.nFileIndexLow;
}

/* Failing to copy the list matters only if it shuts out the folder's, which the new file has. */
int
bs_system_inherit (int fd, const char *path, const GStatBuf *old)
{
  g_autofree wchar_t *from = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
  g_autofree wchar_t *to = path_of_handle ((HANDLE) _get_osfhandle (fd));
  DWORD size = 0;

  GetFileSecurityW (from, DACL_SECURITY_INFORMATION, NULL, 0, &size);

  g_autofree SECURITY_DESCRIPTOR *list = g_malloc (size);
  if (!to || !list || !GetFileSecurityW (from, DACL_SECURITY_INFORMATION, list, size, &size))
    return 0;
  if (!SetFileSecurityW (to, DACL_SECURITY_INFORMATION, list) && (list->Control & SE_DACL_PROTECTED))
    return EACCES;
  return 0;
}

/* While this is open, the file can be deleted but not opened. */
int
bs_system_lock (const char *path)
{
  HANDLE handle = open_handle (path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, OPEN_ALWAYS);

  if (handle != INVALID_HANDLE_VALUE)
    return _open_osfhandle ((intptr_t) handle, 0);
  errno = EACCES;
  return -1;
}
