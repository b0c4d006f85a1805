#include "model/symbols.h"

#include <string.h>

/* Each name stands between a space and its character. */
static const char symbols[] =
    " alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ iota=ι kappa=κ lambda=λ"
    " mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ upsilon=υ phi=ϕ varphi=φ chi=χ psi=ψ omega=ω"
    " Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Upsilon=Υ Phi=Φ Psi=Ψ Omega=Ω ell=ℓ"
    " le=≤ leq=≤ ge=≥ geq=≥ ne=≠ neq=≠ approx=≈ sim=∼ simeq=≃ equiv=≡ propto=∝ in=∈ notin=∉ subset=⊂ ll=≪ gg=≫ lt=< "
    "gt=>"
    " to=→ rightarrow=→ leftarrow=← Rightarrow=⇒ leftrightarrow=↔ mid=∣ perp=⊥"
    " pm=± mp=∓ times=× cdot=· div=÷ cup=∪ cap=∩ ast=* star=⋆ circ=∘ prime=′ top=⊤ neg=¬"
    " infty=∞ partial=∂ nabla=∇ sum=∑ prod=∏ int=∫ ldots=… dots=… cdots=⋯ langle=⟨ rangle=⟩ vert=| Vert=‖ |=‖"
    " {={ }=} %=% $=$ #=# &=& _=_ ,=\u2009 :=\u2009 ;=\u2005 quad=\u2003";
static const char accents[] = " hat=ˆ widehat=ˆ bar=¯ overline=¯ tilde=˜ widetilde=˜ dot=˙ ddot=¨";
static const char functions[] = " log= ln= exp= max= min= arg= sin= cos= tan= det= lim= sup= inf= Pr= ";

static gunichar
look_up (const char *table, const char *name)
{
  g_autofree char *entry = g_strconcat (" ", name, "=", NULL);
  const char *found = strstr (table, entry);

  return found ? g_utf8_get_char (found + strlen (entry)) : 0;
}

gunichar
bs_symbol_find (const char *name)
{
  return g_str_equal (name, " ") ? ' ' : look_up (symbols, name);
}

gunichar
bs_accent_find (const char *name)
{
  return look_up (accents, name);
}

gboolean
bs_symbol_is_function (const char *name)
{
  return look_up (functions, name) != 0;
}

gunichar
bs_symbol_fancy (gunichar letter, gboolean script)
{
  const char *capitals = script ? "𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵" : "𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ";

  return letter >= 'A' && letter <= 'Z' ? g_utf8_get_char (g_utf8_offset_to_pointer (capitals, letter - 'A')) : letter;
}
