"""The many ways in which authors type one symbol, as data. Commands have no backslash here."""


def _synonyms(table: dict[str, str]) -> dict[str, str]:
    return {spelling: meant for meant, spellings in table.items() for spelling in spellings.split()}


def _listed(text: str) -> list[str]:
    return text.split()


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_GREEK = _listed(
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
_CAPITALS = [name.capitalize() for name in _GREEK if name != "varsigma"]

LETTERS = (
    {name: name for name in (*_GREEK, *_CAPITALS)}
    | dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", _GREEK, strict=True))
    | dict(zip("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", _CAPITALS, strict=True))
    | {f"var{name}": name for name in ("epsilon", "rho", "phi", "theta", "Pi", "Phi", "Lambda")}
    | _synonyms({"epsilon": "ϵ", "phi": "ϕ", "mu": "µ", "ell": "ell ℓ", "infty": "infty ∞"})
    | _synonyms({"dots": "dots ldots cdots dotsc dotsb dotsm … ⋯ ..."})
)

RELATIONS = _synonyms(
    {
        "<=": "le leq leqslant leqq <= ≤ ⩽ ≦",
        ">=": "ge geq geqslant geqq >= ≥ ⩾ ≧",
        "<": "lt < ＜ textless",
        ">": "gt > ＞ textgreater",
        "=": "= == ＝",
        "approx": "approx simeq approxeq ≈ ≃",
        ":=": ":= coloneqq coloneq triangleq equiv doteq defeq eqdef ≔ ≜ ≡",
        "=:": "=: eqqcolon",
        "!=": "ne neq ≠",
        "in": "in ∈",
        "notin": "notin ∉",
        "subset": "subset subseteq ⊂ ⊆",
        "sim": "sim ∼",
        "to": "to rightarrow longrightarrow mapsto longmapsto → ↦",
        "other": "lesssim gtrsim ll gg asymp propto ni supset supseteq preceq succeq prec "
        "succ cong leftarrow gets perp nleq ngeq not ≲ ≳ ≪ ≫",
    }
)

SIGNS = _synonyms(
    {
        "+": "+ ＋",
        "-": "- − – －",
        "*": "* cdot times ast · ⋅ × ∗ cdotp",
        "/": "/ div slash ÷ ∕",
        "^": "^ **",
        "_": "_",
        "!": "!",
        "%": "%",
        "pm": "pm mp ±",
        "circ": "circ ∘",
        "prime": "' prime ′ ’",
        "star": "star ⋆",
        "dagger": "dagger dag †",
        "top": "top intercal",
        "over": "over",
        "choose": "choose",
    }
)

BREAKS = _synonyms(
    {
        "row": "cr newline",
        "gap": "quad qquad hfill",
        ",": ", ， 、",
        ".": ". 。 ．",
        ";": "; ； ?",
        ":": ": ： colon",
        "mid": "mid",
        "parallel": "parallel",
        "and": "wedge land vee lor ∧ ∨",
        "implies": "Rightarrow Longrightarrow implies iff Leftrightarrow Longleftrightarrow "
        "Leftarrow impliedby therefore because ⇒ ⇔ ⟹ ⟺",
    }
)

QUANTIFIERS = _synonyms({"forall": "forall ∀", "exists": "exists exist ∃"})

OPENERS = _synonyms(
    {
        "(": "( （ lparen",
        "[": "[ lbrack",
        "\\{": "lbrace",
        "angle": "langle ⟨",
        "floor": "lfloor ⌊",
        "ceiling": "lceil ⌈",
        "abs": "lvert",
        "norm": "lVert",
    }
)
CLOSERS = _synonyms(
    {
        "(": ") ） rparen",
        "[": "] rbrack",
        "\\{": "rbrace",
        "angle": "rangle ⟩",
        "floor": "rfloor ⌋",
        "ceiling": "rceil ⌉",
        "abs": "rvert",
        "norm": "rVert",
    }
)
BARS = _synonyms({"abs": "| vert ∣ ｜", "norm": "|| Vert ‖ ∥"})

FONTS = _synonyms(
    {
        "cal": "mathcal cal mathscr scr EuScript",
        "frak": "mathfrak frak",
        "bb": "mathbb Bbb mathbbm mathds bbm mathbbb mathbbold varmathbb vmathbb",
        "bold": "mathbf bf boldsymbol bm pmb bold vec",
        "": "mathrm rm mathit it mathsf sf mathtt tt mathnormal operatorname mathop mathord",
    }
)
ACCENTS = _synonyms(
    {
        "hat": "hat widehat",
        "bar": "bar overline widebar",
        "tilde": "tilde widetilde",
    }
) | {name: name for name in ("check", "breve", "dot", "ddot", "underline")}
COMBINING = {"\u0302": "hat", "\u0304": "bar", "\u0305": "bar", "\u0303": "tilde"}
# Letters that carry their own font.
STYLED = {
    "Re": ("frak", "R"),
    "ℜ": ("frak", "R"),
    "ℛ": ("cal", "R"),
    "ℋ": ("cal", "H"),
    "ℱ": ("cal", "F"),
    "𝔼": ("bb", "E"),
    "ℙ": ("bb", "P"),
    "ℝ": ("bb", "R"),
}

FUNCTIONS = _synonyms(
    {
        "log": "log ln Log",
        "lg": "lg log2",
        "exp": "exp Exp",
        "sqrt": "sqrt √",
        "frac": "frac dfrac tfrac cfrac nicefrac sfrac",
        "binomial": "binom dbinom tbinom",
        "sum": "sum ∑",
        "prod": "prod ∏",
        "int": "int ∫",
        "sup": "sup Sup",
        "inf": "inf",
        "max": "max Max",
        "min": "min Min",
        "lim": "lim",
        "limsup": "limsup varlimsup",
        "liminf": "liminf varliminf",
        "argmin": "argmin",
        "argmax": "argmax",
        "arg": "arg",
        "exists": "bigcup bigvee ⋃",
        "forall": "bigcap bigwedge ⋂",
        "card": "# card Card",
    }
)
# Spellings that are parsed like another one above, but need not mean the same.
VARIANTS = _synonyms(
    {
        "rm": "mathrm rm operatorname text textrm textnormal textup mbox hbox",
        "sf": "mathsf sf textsf",
        "tt": "mathtt tt texttt",
        "sc": "textsc",
        "bold": "textbf",
        "scr": "mathscr scr",
        "vec": "vec",
        "var": "varphi vartheta varrho",
        "ln": "ln",
        "lg": "lg",
        "times": "times ×",
        "ast": "ast ∗",
        "mp": "mp",
        "equiv": "equiv ≡",
        "proper subset": "subset ⊂",
        "mapsto": "mapsto longmapsto ↦",
        "or": "vee lor ∨",
        "iff": "iff Leftrightarrow Longleftrightarrow ⇔ ⟺",
        "implied by": "Leftarrow impliedby because",
    }
) | {spelled: spelled for spelled, meant in RELATIONS.items() if meant == "other"}
# Unicode's mathematical alphabets, by a word in the names of their letters.
ALPHABETS = {"SCRIPT": "cal", "FRAKTUR": "frak", "DOUBLE-STRUCK": "bb", "BOLD": "bold"}
# Signs between two operands that we do not know the laws of. They are parsed as names.
INFIXES = words(
    "cup cap setminus backslash smallsetminus sqcup sqcap uplus triangle bigtriangleup oplus "
    "ominus otimes odot oslash boxplus boxtimes bullet diamond mod bmod pmod"
)
# Captions that make a relation a question, or one between random variables.
QUALIFYING = words("; ! d D L P p law Law dist as st whp")
# Names that are read whole, also when typed as bare letters.
WORDS = words(
    "Pr Prob Rad RAD err Err VCdim VCDim VCD VC KL kl Var var tr Tr trace conv out opt emp abs "
    "floor ceil dim Rep sgn sign Cov cov"
)
# Text that joins statements, where any other single word would name a quantity.
CONNECTIVES = words(
    "and or if where with for all when whenever then so hence thus since because provided by iff "
    "st s.t. wp w.p. whp w.h.p. a.s. i.e. otherwise given und et ou y con per dove donde onde"
)
# Words after a number that leave its value as it is, where "million" or "KB" would not.
COUNTED = words("samples examples points draws trials steps rounds bits nats holds")

TEXT = words("text textrm textit textbf textsf texttt textsc textnormal textup mbox hbox emph")
SPACES = words(
    "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits displaylimits nonumber "
    "notag enspace thinspace negthinspace medspace thickspace space allowbreak displaybreak "
    "nobreak qed qedhere square blacksquare Box relax small footnotesize scriptsize tiny "
    "normalsize large Large LARGE huge Huge strut mathstrut protect xspace mathrel mathbin "
    "mathopen mathclose mathinner pause"
)
SIZES = _synonyms(
    {
        "open": "left mleft bigl Bigl biggl Biggl",
        "close": "right mright bigr Bigr biggr Biggr",
        "middle": "middle bigm Bigm biggm Biggm",
    }
) | {size: size for size in ("big", "Big", "bigg", "Bigg")}
# Lengths belong to the layout. As in `[0\baselineskip]`, one would pass for a factor.
LENGTHS = words(
    "baselineskip linewidth textwidth textheight columnwidth parindent parskip jot arraycolsep "
    "unitlength hsize"
)
# Commands that vanish together with their first argument.
UNPRINTED = words(
    "label tag hspace vspace mspace phantom hphantom vphantom color textcolor colorbox "
    "cite footnote marginnote marginpar sidenote todo eqno class cssId style leftroot uproot"
)
# Signs that stretch under a caption, with the plain sign for each.
STRETCHED = _synonyms(
    {
        "to": "xrightarrow xlongrightarrow xmapsto",
        "implies": "xRightarrow xLongrightarrow",
        "iff": "xLeftrightarrow xLongleftrightarrow",
    }
)
REFERENCES = words("eqref ref")
# Commands that only decorate their argument, and may put a caption above or below it.
WRAPPERS = words(
    "boxed fbox ensuremath smash mathclap lefteqn shoveleft shoveright substack alert structure"
)
BRACES = words("underbrace overbrace underbracket overbracket")
# Environments that only arrange rows.
LAYOUTS = words(
    "aligned split gathered alignedat array align alignat gather multline multlined eqnarray "
    "equation flalign displaymath subarray"
)
