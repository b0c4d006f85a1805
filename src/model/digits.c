#include "model/digits.h"

#include "math/numeric/elementary.h"
#include "math/numeric/pair.h"

#include <float.h>

#define MAX_DIGITS 19 /* That 64 bits hold. */

/* Many cells are read side by side, with no branch, so that the loops are compiled to vectors. */
#define LANES 32
#define N_WORDS (BS_DIGITS_TAIL / 8)
#define EACH_BYTE G_GUINT64_CONSTANT (0x0101010101010101)
#define MAX_PLACES 21
#define MAX_HEAD 999 /* What 19 digits leave for the first word. */

const double bs_powers_of_ten[] = { 1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

/* Rounds mantissa × 10^exponent correctly, or returns NaN if that takes more than 128 bits. A power of ten is a power
 * of five, which is exact as an integer, times a power of two, which is exact as a double. Small ones take Clinger's
 * (1990) single division. */
static inline double
scale_exactly (guint64 mantissa, gint64 exponent)
{
#ifdef __SIZEOF_INT128__
  static const guint64 fives[] = { 1,
                                   5,
                                   25,
                                   125,
                                   625,
                                   3125,
                                   15625,
                                   78125,
                                   390625,
                                   1953125,
                                   9765625,
                                   48828125,
                                   244140625,
                                   1220703125,
                                   6103515625,
                                   30517578125,
                                   152587890625,
                                   762939453125,
                                   3814697265625,
                                   19073486328125,
                                   95367431640625,
                                   476837158203125,
                                   2384185791015625,
                                   11920928955078125,
                                   59604644775390625,
                                   298023223876953125,
                                   1490116119384765625,
                                   7450580596923828125 };

  if (mantissa == 0)
    return 0;
  if (ABS (exponent) >= (gint64) G_N_ELEMENTS (fives))
    return NAN;
  if (exponent >= 0)
    return (double) ((__uint128_t) mantissa * fives[exponent]) * (double) (1 << exponent);

  /* The quotient has 62 or 63 bits. Its last records any remainder, so that it cannot pass for a tie. */
  int up = __builtin_clzll (mantissa), down = __builtin_clzll (fives[-exponent]);
  guint64 divisor = fives[-exponent] << down;
  __uint128_t dividend = (__uint128_t) (mantissa << up) << 62;
  guint64 quotient = dividend / divisor;
  BsDoubleBits power_of_two = { .bits = (guint64) (BS_EXPONENT_BIAS + exponent + down - up - 62) << BS_FRACTION_BITS };
  return (double) (gint64) (quotient | (quotient * divisor != (guint64) dividend)) * power_of_two.value;
#else
  return NAN;
#endif
}

/* Reads what follows the digits, which began at `start`: an exponent or nothing. NAN if it is something else. */
static G_NO_INLINE double
finish (const char *start, const char *at, const char *end, guint64 mantissa, gsize n_digits, gint64 exponent)
{
  if (at < end)
    {
      if ((*at != 'e' && *at != 'E') || ++at == end)
        return NAN;
      gint64 sign = *at == '-' ? -1 : 1, power = 0;
      at += *at == '-' || *at == '+';
      do
        {
          if (at == end || !g_ascii_isdigit (*at))
            return NAN;
          power = MIN (power * 10 + (*at - '0'), G_MAXINT);
        }
      while (++at < end);
      exponent += sign * power;
    }
  for (at = start; n_digits > MAX_DIGITS && (*at == '0' || *at == '.' || *at == ','); at++)
    n_digits -= *at == '0';

  double size = n_digits <= MAX_DIGITS ? scale_exactly (mantissa, exponent) : NAN;
  if (!isnan (size))
    return size;

  g_autofree char *copy = g_strndup (start, end - start);
  return g_ascii_strtod (g_strdelimit (copy, ",", '.'), NULL);
}

/* Appends a run of digits to `mantissa`, which wraps round if there are more than 19. */
static const char *
read_digits (const char *at, const char *end, guint64 *mantissa)
{
  guint64 sum = *mantissa;

  for (; at < end && *at >= '0' && *at <= '9'; at++)
    sum = sum * 10 + (*at - '0');
  *mantissa = sum;
  return at;
}

G_NO_INLINE double
bs_digits_read (const char *text, const char *end, char mark)
{
  /* A branch on the sign would often be mispredicted. */
  static const double signs[] = { 1, -1 };

  if (text == end)
    return NAN;

  gboolean negative = *text == '-';
  const char *start = text + (negative | (*text == '+'));
  guint64 mantissa = 0;
  const char *at = read_digits (start, end, &mantissa);
  gsize n_digits = at - start, n_places = 0;

  if (at < end && *at == mark)
    {
      const char *fraction = at + 1;

      at = read_digits (fraction, end, &mantissa);
      n_digits += n_places = at - fraction;
    }
  if (n_digits == 0)
    return NAN;
  /* Both numbers are exact, so their quotient is correctly rounded (Clinger 1990). */
  if (at == end && n_digits <= DBL_DIG)
    return (double) (gint64) mantissa / bs_powers_of_ten[n_places] * signs[negative];
  return finish (start, at, end, mantissa, n_digits, -(gint64) n_places) * signs[negative];
}

/* Some cells, each as the words that end where it does. */
typedef struct
{
  guint64 words[N_WORDS][LANES];
  gint64 lengths[LANES]; /* Without a minus. */
  double signs[LANES];
} Tails;

/* Their digits, eight to a group. */
typedef struct
{
  gint32 groups[N_WORDS][LANES], n_places[LANES];
  guint64 faults[LANES]; /* 0 for few enough digits, with at most one mark among them. */
} Digits;

/* The value of eight digits, a byte each, by adding neighbouring digits, then pairs, then fours. */
static inline gint32
join_digits (guint64 word)
{
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  return (gint32) (word * 10000 + (word >> 32));
}

/* Takes the mark out by moving the bytes before it up by one. */
static inline void
find_digits (const Tails *restrict tails, char mark, Digits *restrict out)
{
  guint64 marks = EACH_BYTE * (guchar) (mark ^ '0');

  for (guint lane = 0; lane < LANES; lane++)
    {
      guint64 digits[N_WORDS], moved[N_WORDS + 1] = { 0 }, seen = 0, faults = 0, n_before = 0;
      gint64 length = tails->lengths[lane];

#pragma GCC unroll 3
      for (gint64 i = N_WORDS - 1; i >= 0; i--)
        {
          guint64 half_shift = 4 * CLAMP (8 * (N_WORDS - i) - length, 0, 8);
          guint64 word = (tails->words[i][lane] ^ EACH_BYTE * '0') >> half_shift >> half_shift << half_shift
                                                                                               << half_shift;
          guint64 others = (word | (word + EACH_BYTE * (0x80 - 10))) >> 7 & EACH_BYTE, mask = (others << 8) - others;
          guint64 before = seen | (others ? others - 1 : 0);

          faults |= ((word ^ marks) & mask) | (others & before);
          seen |= others ? G_MAXUINT64 : 0;
          n_before += before & EACH_BYTE;
          moved[i + 1] = word & before;
          digits[i] = word & ~(before | mask);
        }
#pragma GCC unroll 3
      for (guint i = 0; i < N_WORDS; i++)
        out->groups[i][lane] = join_digits (digits[i] | moved[i + 1] << 8 | moved[i] >> 56);

      guint64 n_places = (BS_DIGITS_TAIL - 1 - (n_before * EACH_BYTE >> 56)) & seen;
      out->n_places[lane] = (gint32) MIN (n_places, MAX_PLACES);
      out->faults[lane] = faults | (n_places > MAX_PLACES) | (length > BS_DIGITS_TAIL) | (length <= (gint64) (seen & 1))
                          | (out->groups[0][lane] > MAX_HEAD);
    }
}

/* With so few places, a quotient is a tie between two doubles or else over 2⁻⁵⁰ of their gap from one. A pair's is
 * right to 2⁻⁵¹ of that gap, and so rounds correctly. */
static inline void
divide_digits (const Digits *restrict digits, const double *restrict signs, double *restrict values)
{
  double powers[LANES];

#pragma GCC unroll 8
  for (guint lane = 0; lane < LANES; lane++)
    powers[lane] = bs_powers_of_ten[digits->n_places[lane]];
  for (guint lane = 0; lane < LANES; lane++)
    {
      BsPair head = bs_exact_product (digits->groups[0][lane] * 1e8 + digits->groups[1][lane], 1e8);
      BsPair whole = bs_pair_add (head, bs_pair (digits->groups[2][lane]));

      values[lane] = bs_pair_divide (whole, bs_pair (powers[lane])).high * signs[lane];
    }
}

BS_WITH_VECTORS void
bs_digits_read_cells (const BsCell *cells, gsize stride, gsize count, char mark, double *values)
{
  for (gsize first = 0; first < count; first += LANES, cells += LANES * stride)
    {
      gsize n = MIN (LANES, count - first);
      double quotients[LANES];
      Tails tails;
      Digits digits;

      for (gsize lane = 0; lane < LANES; lane++)
        {
          const BsCell *cell = &cells[MIN (lane, n - 1) * stride];
          int negative = *cell->text == '-';
          guint64 words[N_WORDS];

          memcpy (words, cell->text + cell->length - sizeof words, sizeof words);
#pragma GCC unroll 3
          for (guint i = 0; i < N_WORDS; i++)
            tails.words[i][lane] = GUINT64_FROM_LE (words[i]);
          tails.lengths[lane] = (gint64) cell->length - negative;
          tails.signs[lane] = 1 - 2 * negative;
        }
      find_digits (&tails, mark, &digits);
      divide_digits (&digits, tails.signs, quotients);
      for (gsize lane = 0; lane < n; lane++)
        {
          const BsCell *cell = &cells[lane * stride];

          values[first + lane] =
              digits.faults[lane] ? bs_digits_read (cell->text, cell->text + cell->length, mark) : quotients[lane];
        }
    }
}
