"""LaTeX or plain text to tokens. Spacing, sizing, colour and labels are dropped here."""

import re
import unicodedata
from collections.abc import Collection
from itertools import takewhile

from symbounds.latex.read import spelling_tables
from symbounds.latex.read.tokens import Token, Type

_MEANINGS: dict[str, tuple[Type, str]] = {
    spelled: (type, meant)
    for type, table in (
        (Type.NAME, spelling_tables.LETTERS),
        (Type.RELATION, spelling_tables.RELATIONS),
        (Type.SIGN, spelling_tables.SIGNS),
        (Type.FUNCTION, spelling_tables.FUNCTIONS),
        (Type.MARK, spelling_tables.FONTS | spelling_tables.ACCENTS),
        (Type.QUANTIFIER, spelling_tables.QUANTIFIERS),
        (Type.BREAK, spelling_tables.BREAKS),
        (Type.OPEN, spelling_tables.OPENERS | {"{": "{"}),
        (Type.CLOSE, spelling_tables.CLOSERS | {"}": "{"}),
        (Type.BAR, spelling_tables.BARS),
        (Type.DECORATION, dict.fromkeys(spelling_tables.WRAPPERS, "wrapper")),
        (Type.DECORATION, dict.fromkeys(spelling_tables.BRACES, "brace")),
        (Type.DECORATION, {"overset": "overset", "stackrel": "overset", "underset": "underset"}),
    )
    for spelled, meant in table.items()
}
_ESCAPED = {"{": (Type.OPEN, "\\{"), "}": (Type.CLOSE, "\\{"), "|": (Type.BAR, "norm")}
_UPRIGHT = "mathrm|mathit|mathsf|mathtt|mathbf|operatorname|" + "|".join(
    sorted(spelling_tables.TEXT)
)
_PIECE = re.compile(
    r"""\s*(?:
      I\s*(?:\\!\s*|\\kern\s*-[0-9.]+\s*em\s*)+(?P<blackboard>[A-Z])
    | (?P<two_fonts>(?:\\math(?:bb|ds|bf|cal)\s*(?:\{[VPC]\}|[VPC])|\{\\mathbb\s+[VPC]\})(?:\\!)?
                    (?:\\(?:mathrm|text\w*|operatorname)\{(?:ar|r|rob|ov)\}
                      |\{\\rm\s+(?:ar|r|rob|ov)\}|(?:ar|ov)\b))
    | (?P<double_one>𝟙|1(?:(?:\\!){2,}|\\(?:mskip|m?kern)\s*-[0-9.]+\s*[a-z]{2}|\\hspace\{-[^{}]*\})
                     \s*(?:[1l]|\\mathrm\{[1l]\})(?![0-9a-z]))
    | \\(?P<small_operator>(?:Sigma|Pi(?!_\{[u-z]\s*\\in))  # that one is a projection
                           (?=(?:\\limits)?(?:\^\w|\^\{[^{}]*\})?_\{\s*[a-z]\s*(?:=\s*\d|\\in\b))
                           |(?:cup|cap|vee|wedge)(?=\s*(?:\\limits\s*)?_))
    | (?P<spacer>(?<=\\mathop\{)\{\}|(?<=\\operatorname)\*)
    | \\m?kern\s*(?P<kern>-?[0-9.]+\s*[a-z]{2})
    | (?P<letters>[A-Za-z]+)
    | \\not\s*(?P<negated>=|\\in(?![A-Za-z]))
    | (?P<iverson>\\llbracket|\\rrbracket|[⟦⟧]|\[\s*\\!\s*\[|\]\s*\\!\s*\])
    | (?P<number>(?:[0-9]{1,3}(?:(?:\\,|\{,\})[0-9]{3})+(?![0-9])|[0-9]+)
                 (?:(?:\.|\{,\}|\{\.\})[0-9]+)?|(?<![\w)}.])\.[0-9]+)
    | \\(?:"""
    + _UPRIGHT
    + r""")\*?\s*\{(?P<word>[A-Za-z](?:[A-Za-z0-9.-]|\\[,_])*)\}
    | \\(?:rm|sf|it|tt|bf(?=\s+[Vv]ar\b))\s+(?P<switched>[A-Za-z]{2,})
    | (?P<row>\\\\\*?(?:\[-?[0-9.]+\s*[a-z]{2}\])?)
    | \\(?P<command>[A-Za-z]+)
    | \\(?P<escaped>.)
    | (?P<column>&(?:\s*&)?)
    | (?P<other><=|>=|==|:=|=:|\*\*|\|\||\.\.\.|\S)
    )""",
    re.VERBOSE | re.DOTALL,
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_ARGUMENT = re.compile(r"\*?\s*(?:\[[^\[\]{}]{0,40}\]\s*)?(?=\{)")
_OFFSET = re.compile(r"\[[^\[\]{}]{0,40}\]")
_IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*")
_EXPONENT = re.compile(r"[eE][-+]?[0-9]+")
# 1e6, 2.5E-3, 1\mathrm{e}{-3} and 1e^{-3}; but 2e^{-3} and 2e-1 hold Euler's number.
_TYPESET_EXPONENT = re.compile(
    r"""(?: [eE] | \\(?:mathrm|text)\{[eE](?=[-+]?\}) (?P<sign>[-+]?)\} )
        (?: (?P<plain>[-+]?[0-9]+)(?![0-9A-Za-z]|\.[0-9])
          | (?P<raised>\^)?\{(?P<braced>[-+]?[0-9]+)\} )""",
    re.VERBOSE,
)
_GOING_ON = re.compile(r"(\s|\\q?quad|\\[,;! ])*([-+*/=<>]|\\(cdot|times|pm|[lg]e)(?!ft)|\\\\|$)")
_BEFORE_ROWS = re.compile(r"[\s{]*\\begin")
_BARE_FUNCTION = re.compile("(log|ln|exp|sqrt|sup|inf|max|min|Pr$|Var$)")
_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ", "0123456789n", strict=True))


def tokenize(text: str, names: Collection[str] = ()) -> list[Token]:
    """The tokens of `text`. Each of `names`, such as `emp_risk`, is read as one word."""
    return _Scanner(text, names).scan()


class _Scanner:
    def __init__(self, text: str, names: Collection[str]) -> None:
        self.text, self.names = text, names
        self.tokens: list[Token] = []
        self.start = self.position = 0
        self.size: tuple[str, int] | None = None
        self.column: int | None = None  # the number of tokens before the last `&`
        self.lefts: list[int | None] = []  # the token of each open \left; None for `\left.`
        self.arrays: list[bool] = []  # whether each open array stands within brackets

    def scan(self) -> list[Token]:
        while match := _PIECE.match(self.text, self.position):
            piece = str(match.lastgroup)
            self.position = match.end()
            self.start = self.position - len(match[0].lstrip())
            getattr(self, f"read_{piece}")(match[piece])
        return self.tokens

    def add(self, type: Type, text: str, variant: str = "") -> None:
        start = self.start
        if self.size:
            (command, start), self.size = self.size, None
            side = spelling_tables.SIZES[command]
            is_alone = command.endswith(("left", "right")) and self.is_alone(side, text)
            if text == ".":
                return
            if type is Type.BAR and side not in ("open", "close", "middle"):
                variant = side
            elif not (type is Type.BAR and is_alone):
                type, text = _sized(side, type, text)
        self.tokens.append(Token(type, text, start, self.position, variant=variant))

    def is_alone(self, side: str, text: str) -> bool:
        r"""Whether a `\right` answers `\left.`. A bar with such a partner is a plain bar."""
        if side == "open":
            self.lefts.append(None if text == "." else len(self.tokens))
        elif self.lefts:
            left = self.lefts.pop()
            if left is None:
                return True
            if text == "." and self.tokens[left].is_a(Type.OPEN, "abs", "norm"):
                self.tokens[left] = self.tokens[left]._replace(type=Type.BAR)
            elif text == "." and self.opens_cases(self.tokens[left]):
                self.tokens[left] = self.tokens[left]._replace(text="environment", variant="cases")
                self.add(Type.CLOSE, "environment", "cases")
        return False

    def opens_cases(self, opener: Token) -> bool:
        r"""Whether it is the `\left\{` before an array, which authors type for `cases`."""
        is_brace = opener.is_a(Type.OPEN, "\\{")
        return is_brace and _BEFORE_ROWS.match(self.text, opener.end) is not None

    def add_spelled(self, spelled: str) -> None:
        self.add(*_MEANINGS[spelled], spelling_tables.VARIANTS.get(spelled, ""))

    def add_prose(self, text: str) -> None:
        self.add(Type.BREAK, "prose", " ".join(text.split()))

    def read_two_fonts(self, spelled: str) -> None:
        r"""`\mathbb{V}\mathrm{ar}` is one word."""
        self.read_word(re.sub(r"\\[a-z]+|\W", "", spelled))

    def read_letters(self, letters: str) -> None:
        # In TeX, the `nu` of `2nu^2` is n times u. Plain text spells Greek so.
        is_product = len(letters) == 2 and letters in spelling_tables.LETTERS and "\\" in self.text
        for word in self.identifier(letters) or (
            letters if is_product else _split_letters(letters)
        ):
            self.position = self.start + len(word)
            self.add_word(word)
            self.start = self.position

    def identifier(self, letters: str) -> list[str]:
        """The plain-text name that starts here, such as `emp_risk`, if plain text is expected."""
        name = _IDENTIFIER.match(self.text, self.start)
        if not self.names or not name:
            return []
        mistyped = "_" in name[0] and len(letters) > 2 and letters not in spelling_tables.FUNCTIONS
        return [name[0]] if name[0] in self.names or name[0] == "log2" or mistyped else []

    def add_word(self, word: str, variant: str = "") -> None:
        if word in spelling_tables.FUNCTIONS and word not in self.names:
            self.add_spelled(word)
        else:
            self.add(Type.NAME, word, variant)

    def read_number(self, digits: str) -> None:
        if re.fullmatch(r"[1-9][0-9]{0,2}(\{,\}[0-9]{3})+(\.[0-9]+)?", digits):
            digits = digits.replace("{,}", "")
        digits = digits.replace("\\,", "").replace("{,}", ".").replace("{.}", ".")
        if self.names and (exponent := _EXPONENT.match(self.text, self.position)):
            digits, self.position = digits + exponent[0], exponent.end()
        elif not self.names:
            digits += self.typeset_exponent(digits)
        self.add(Type.NUMBER, digits)

    def typeset_exponent(self, digits: str) -> str:
        """Move past the exponent of a number such as 1e-3, if there is one, and give it."""
        match = _TYPESET_EXPONENT.match(self.text, self.position)
        is_script = bool(self.tokens) and self.tokens[-1].is_a(Type.SIGN, "^", "_")
        is_argument = bool(self.tokens) and self.tokens[-1].is_a(Type.FUNCTION, "frac")
        if not match or is_script or is_argument:
            return ""
        exponent = (match["sign"] or "") + (match["plain"] or match["braced"])
        may_be_euler = match["raised"] or (match["plain"] in ("-1", "+1") and digits.isdigit())
        if (may_be_euler and digits != "1") or (not exponent[1:].isdigit() and len(exponent) > 1):
            return ""
        self.position = match.end()
        return f"e{exponent}"

    def read_word(self, word: str) -> None:
        if word in spelling_tables.CONNECTIVES and len(word) > 1:
            self.add_prose(word)
            return
        command = re.split(r"[\s*{]", self.text[self.start + 1 : self.position])[0]
        font, name = spelling_tables.VARIANTS.get(command, ""), re.sub(r"\\,|[\\.-]", "", word)
        if command == "mathbf" and len(word) == 1:
            self.add(Type.MARK, "bold")
        elif command == "mathbf":
            font = "bold"
        elif font == "rm" and len(word) > 1:
            font = ""  # as words usually are
        self.add_word(name, font if name == word else f"{font} {word}")

    read_switched = read_word

    def read_blackboard(self, letter: str) -> None:
        self.add_styled("bb", letter)

    def read_negated(self, sign: str) -> None:
        self.add(Type.RELATION, "!=" if sign == "=" else "notin")

    def read_iverson(self, bracket: str) -> None:
        """Double brackets stand for an indicator, or for a range of whole numbers."""
        if bracket[0] in "[⟦" or bracket == r"\llbracket":
            self.add(Type.OPEN, "iverson")
        elif bracket[0] != "]" or any(each.text == "iverson" for each in self.tokens):
            self.add(Type.CLOSE, "iverson")
        else:
            self.position = self.start + 1
            self.add_spelled("]")

    def read_kern(self, _: str) -> None:
        """A space, which means nothing."""

    read_spacer = read_kern

    def read_small_operator(self, name: str) -> None:
        r"""`\Sigma_{i=1}^n` is a sum, and `\cup_i` a union over i."""
        self.add_spelled({"Sigma": "sum", "Pi": "prod"}.get(name, f"big{name}"))

    def read_double_one(self, _: str) -> None:
        """The 1 of an indicator, made of two strokes."""
        self.add(Type.MARK, "bb")
        self.add(Type.NUMBER, "1")

    def read_row(self, _: str) -> None:
        self.add(Type.BREAK, "row", "cell" if any(self.arrays) else "")

    def read_column(self, signs: str) -> None:
        if any(self.arrays):
            self.add(Type.BREAK, "gap", "cell")
        elif len(signs) > 1 or self.ends_aligned_pair():
            self.add(Type.BREAK, "gap")
        self.column = len(self.tokens)

    def ends_aligned_pair(self) -> bool:
        """Whether this `&` ends the right side of its row's relation, and opens a new column."""
        row = list(takewhile(lambda t: not t.is_a(Type.BREAK, "row"), reversed(self.tokens)))
        is_aligned = self.column is not None and len(self.tokens) - self.column <= len(row)
        is_whole = is_aligned and row and row[0].type not in (Type.RELATION, Type.SIGN)
        has_relation = any(token.type is Type.RELATION for token in row)
        return bool(is_whole and has_relation) and not _GOING_ON.match(self.text, self.position)

    def read_escaped(self, character: str) -> None:
        if character in _ESCAPED:
            self.add(*_ESCAPED[character])
        elif not (character.isspace() or character in ",;:!>/"):
            self.add(*_MEANINGS[character] if character in "%#_" else (Type.UNKNOWN, character))

    def read_command(self, name: str) -> None:
        if name in spelling_tables.SIZES:
            self.size = name, self.start
        elif name in _MEANINGS:
            self.add_spelled(name)
        elif name in spelling_tables.STYLED:
            self.add_styled(*spelling_tables.STYLED[name])
        elif name in spelling_tables.UNPRINTED:
            self.skip_argument()
            if name == "marginnote" and (offset := _OFFSET.match(self.text, self.position)):
                self.position = offset.end()
        elif name in spelling_tables.STRETCHED:
            self.skip_argument()
            self.add_spelled(spelling_tables.STRETCHED[name])
        elif name in spelling_tables.REFERENCES:
            self.add_prose(f"({self.skip_argument()})")
        elif name in spelling_tables.TEXT or name.endswith("intertext"):
            self.read_text(name, self.skip_argument())
        elif name in ("begin", "end"):
            self.read_environment(name, self.skip_argument())
        elif name not in spelling_tables.SPACES:
            self.add(Type.NAME, name)

    def read_text(self, command: str, text: str) -> None:
        if command.endswith("intertext"):
            self.add(Type.BREAK, "row")
        elif (
            text.strip() in spelling_tables.WORDS or text.replace(" ", "") in spelling_tables.WORDS
        ):
            self.add_word(text.replace(" ", ""))
        elif text.strip() in ("sup", "inf", "max", "min", "log", "ln", "exp"):
            self.add_spelled(text.strip())
        elif text.strip() in (r"\%", "%", "percent", "per cent"):
            self.add(Type.SIGN, "%")
        elif text.strip() in ("+", "-", "/", "=", "<", ">"):
            self.add_spelled(text.strip())
        elif re.fullmatch(r"[0-9]+(\.[0-9]+)?", text.strip()):
            self.add(Type.NUMBER, text.strip())
        elif text.strip():
            self.add_prose(text)

    def read_environment(self, command: str, name: str) -> None:
        name = name.rstrip("*")
        if name not in spelling_tables.LAYOUTS:
            self.add(Type.OPEN if command == "begin" else Type.CLOSE, "environment", name)
        elif command == "begin" and name.endswith(("array", "at")) and name != "eqnarray":
            self.skip_argument()
        if name == "array" and command == "begin":
            before = next((t for t in reversed(self.tokens) if t.text != "{"), None)
            self.arrays.append(before is not None and before.type in (Type.OPEN, Type.BAR))
        elif name == "array":
            del self.arrays[-1:]

    def read_other(self, character: str) -> None:
        if character in _MEANINGS:
            self.add_spelled(character)
        elif character in spelling_tables.STYLED:
            self.add_styled(*spelling_tables.STYLED[character])
        elif character in _RAISED:
            self.add(Type.SIGN, "^")
            self.add(Type.NUMBER if character != "ⁿ" else Type.NAME, _RAISED[character])
        elif character in spelling_tables.COMBINING and self.tokens:
            letter = self.tokens.pop()
            self.tokens.append(Token(Type.MARK, spelling_tables.COMBINING[character], *letter[2:4]))
            self.tokens.append(letter._replace(end=self.position))
        elif character.isalpha():
            self.add_foreign_letter(character)
        elif character != "~" and unicodedata.category(character) != "Cf":
            self.add(Type.UNKNOWN, character)

    def add_foreign_letter(self, character: str) -> None:
        """A letter from Unicode's mathematical alphabets, or else prose in another script."""
        plain = unicodedata.normalize("NFKC", character)
        if plain in spelling_tables.LETTERS or (plain.isascii() and len(plain) == 1):
            described = unicodedata.name(character, "")
            if "SUBSCRIPT" in described or "MODIFIER" in described:
                self.add(Type.SIGN, "_" if "SUBSCRIPT" in described else "^")
            for word, font in spelling_tables.ALPHABETS.items():
                if word in described.split():
                    self.add(Type.MARK, font)
            variant = "sf" if "SANS" in described else "tt" if "MONO" in described else ""
            self.add(Type.NAME, spelling_tables.LETTERS.get(plain, plain), variant)
        else:
            self.add_prose(character)

    def add_styled(self, font: str, letter: str) -> None:
        self.add(Type.MARK, font)
        self.add(Type.NAME, letter)

    def skip_argument(self) -> str:
        """Move past the braced argument that comes next, and give its text."""
        opening = _ARGUMENT.match(self.text, self.position)
        if not opening:
            return ""
        depth, self.position = 0, len(self.text)
        for brace in _BRACE.finditer(self.text, opening.end()):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if depth == 0:
                self.position = brace.end()
                break
        return self.text[opening.end() + 1 : self.position - 1]


def _sized(side: str, type: Type, text: str) -> tuple[Type, str]:
    r"""What a delimiter is after `\left`, `\right` or `\middle`."""
    if type is Type.RELATION and (side, text) in (("open", "<"), ("close", ">")):
        return Type.OPEN if side == "open" else Type.CLOSE, "angle"
    if type is Type.BAR:
        sides = {"open": (Type.OPEN, text), "close": (Type.CLOSE, text)}
        return sides.get(side, (Type.BREAK, "mid"))
    return type, text


def _split_letters(letters: str) -> list[str]:
    """A run of letters as words and single letters: `dlogm` is d, log, m."""
    if (
        len(letters) == 1
        or letters in spelling_tables.WORDS
        or letters in spelling_tables.FUNCTIONS
    ):
        return [letters]
    if letters in spelling_tables.LETTERS:
        return [letters]
    pieces = _BARE_FUNCTION.split(letters)
    if len(pieces) > 1 and all(len(piece) <= 2 for piece in pieces[::2]):
        return [w for i, piece in enumerate(pieces) for w in ([piece] if i % 2 else piece)]
    is_word = len(letters) > 3 and any(vowel in letters for vowel in "aeiou")
    return [letters] if is_word else list(letters)
