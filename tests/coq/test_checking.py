"""A file that assumes anything is rejected, and one that does more than prove is not run."""

import re

import pytest

from symbounds.coq.checking import FORMAT, header, run_and_audit, verify_file, verify_source
from symbounds.coq.safety import confined, objections
from symbounds.core.errors import InputError, LimitError

TRUE = "Theorem true_one : 1 = 1. Proof. reflexivity. Qed.\n"
USING = "Theorem claim : False. Proof. exact bad. Qed.\n"


@pytest.mark.parametrize(
    "command",
    [
        'Redirect "out" Check 1.',
        'Time Redirect "out" Check 1.',
        'Goal True. - { Redirect "out" Check 1.',
        "Goal True. 1: { Load other.",
        'Print Universes "out".',
        'Declare ML Module "plugin".',
        "Local Declare Instance bad : False.",
        "Load other.",
        "Cd.",
        "Require Extraction.",
        "From elpi Require Import elpi.",
        "From Coq Require Import Compat.AdmitAxiom.",
        "Require Import(notations) Extraction.",
        "Goal True. elpi anything.",
        "Goal True. native_compute.",
        "#[bypass_check(guard)] Fixpoint f (n : nat) : False := f n.",
        "Unset Guard Checking.",
        "Local Unset Positivity Checking.",
        "Goal False. Abort.",
        "Section S. Hypothesis bad : False.",
        "Module Type T. Parameter bad : False. End T.",
        '(* "*)" *) Load other.',
        "Check 1.(* glued *)Load other.",
        "(* never closed",
        "Check 1",
        "Export Unset Guard Checking.",
        "Local Export Set Printing All.",
        "Global infoH idtac.",
        "Goal True. idtac... Load other.",
        "Goal True. [> idtac .. ]. Load other.",
    ],
)
def test_anything_but_a_proof_is_not_run(command):
    assert next(objections(f"{TRUE}\n{command}")).startswith("line 3: ")


LEAD_INS = [
    *("", "-", "**", "{", "}", "-{+", "1:", "1 : {", "1-2, 3:", "all: {", "!: {", "[goal]: {"),
    *("0x1: {", "0X1:{", "1_0: {", "١: {", "[a·b]: {", "1 (* *) : {", "\f", "Time", "Fail"),
    *("Timeout 5", "Succeed", "Instructions", "Local", "Polymorphic", "Program", "#[local]"),
]


@pytest.mark.parametrize("lead_in", LEAD_INS)
@pytest.mark.parametrize("command", ["Load other.", "Unset Guard Checking.", "Abort."])
def test_nothing_before_a_command_hides_it(lead_in, command):
    assert list(objections(f"Goal True. {lead_in} {command}"))


def test_tactics_are_bracketed_line_for_line():
    source = "Goal a.\n- 1: { now\n  b; [c .. | d]. }\n  all: e... (* f. *)\nQed."
    expected = "Goal a.\n- 1: { ( now\n  b; [c .. | d] ). }\n  all: ( e )...         \nQed."
    assert confined(source) == expected and not list(objections(source))


@pytest.mark.coq
@pytest.mark.parametrize("hidden", ["0x1: { Pwd. exact I. }", "infoH exact I.", "par: exact I."])
def test_coq_takes_no_command_for_a_tactic_even_past_the_screen(hidden):
    result = run_and_audit(f"Theorem t : True. Proof. {hidden} Qed.", ["t"])
    assert re.search("Syntax error|infoH was not found", result.problems[0])


@pytest.mark.coq
def test_bullets_braces_and_selectors_still_work():
    proof = """Proof with auto. repeat apply conj; [idtac .. | reflexivity].
      2: { reflexivity. } 2-3: reflexivity. - (idtac)... - [> reflexivity ]. Qed."""
    claim = "1 = 1 /\\ 2 = 2 /\\ 3 = 3 /\\ 4 = 4 /\\ 5 = 5 /\\ 6 = 6"
    assert verify_source(f"Theorem t : {claim}. {proof}").accepted


@pytest.mark.coq
def test_only_a_stated_proof_of_a_proposition_is_a_theorem():
    impostors = {
        "number": "Definition number := 0.",
        "claim": "Definition claim := False.",
        "unstated": "Definition unstated := I.",
        "data": "Theorem data : nat. exact 0. Qed.",
        "some_claim": "Theorem some_claim : Prop. exact False. Qed.",
        "predicate": "Lemma predicate (n : nat) : Prop. exact (n < 0). Qed.",
        "example": "Example example := 0.",
    }
    real = "Definition P := forall A (x : A), x = x. Theorem real {n : nat} : P. easy. Qed."
    result = verify_source(f"(* {header(list(impostors))} *) {' '.join(impostors.values())} {real}")
    assert not result.accepted and not result.problems
    assert {t.name: t.proved for t in result.theorems} == {
        **dict.fromkeys(impostors, False),
        "real": True,
    }


def test_comments_are_not_commands():
    assert not list(objections(f'(* Load x. (* "*)" Redirect. *) *) {TRUE}'))


@pytest.mark.coq
def test_an_honest_file_is_accepted_with_its_axioms():
    source = (
        "From Coq Require Import Classical. Theorem t (P : Prop) : P \\/ ~ P. apply classic. Qed."
    )
    result = verify_source(f"{source}\n{TRUE}")
    assert result.accepted
    assert [(t.name, t.axioms) for t in result.theorems] == [("t", ("classic",)), ("true_one", ())]
    assert result.theorems[1].statement == "1 = 1"


@pytest.mark.coq
@pytest.mark.parametrize(
    "source",
    [
        "Theorem claim : False. Admitted.",
        f"Lemma bad : False. Proof. admit. Admitted. {USING}",
        *(f"{word} bad : False. {USING}" for word in ("Axiom", "Parameter", "Hypothesis")),
        f"Context (bad : False). {USING}",
        f"Axiom classic : False. Definition bad := classic. {USING}",
        f"Variable unused : False. {TRUE}",
        f"Goal False. Admitted. {TRUE}",
    ],
)
def test_the_kernel_finds_what_is_assumed(source):
    result = verify_source(source)
    said = [*result.problems, *(theorem.problem for theorem in result.theorems)]
    assert not result.accepted
    assert any("assumes without proof: File." in problem for problem in said)


@pytest.mark.coq
@pytest.mark.parametrize(
    ("source", "finding"),
    [
        ("Unset Guard Checking. Fixpoint f (n : nat) : False := f n.", "guarded"),
        (
            "Unset Positivity Checking. Inductive T := C : (T -> False) -> T. Definition t := C.",
            "positive",
        ),
        (
            "Unset Universe Checking. Definition U := Type. Definition u : U := U.",
            "unsafe hierarchy",
        ),
    ],
)
def test_the_kernel_finds_checks_switched_off_even_past_the_screen(source, finding):
    result = run_and_audit(TRUE + source, ["true_one"])
    assert result.theorems[0].proved and finding in result.problems[0]


@pytest.mark.coq
@pytest.mark.parametrize(
    ("source", "finding"),
    [
        ("", "proves no theorem"),
        ("Definition n := 1.", "proves no theorem"),
        (f"(* {header(['true_one', 'derived'])} *) {TRUE}", "is not in the file"),
        ("Theorem claim : False. Proof.", "pending proofs"),
        (
            f"{TRUE}\nLemma step : 1 = 2.\nProof. reflexivity. Qed.",
            "step is not certified; at line 4",
        ),
    ],
)
def test_an_absent_or_unfinished_proof_is_rejected(source, finding):
    result = verify_source(source)
    said = [*result.problems, *(theorem.problem for theorem in result.theorems)]
    assert not result.accepted and finding in " ".join(said)


@pytest.mark.coq
def test_a_redefined_word_shows_in_the_statement():
    result = verify_source("Definition False := True. Theorem claim : False. exact I. Qed.")
    assert result.theorems[0].statement == "File.False"


@pytest.mark.coq
def test_a_later_format_and_an_endless_proof_are_refused():
    later = f"format {FORMAT + 1}"
    with pytest.raises(InputError, match=later):
        verify_source(f"(* {header(['t']).replace(f'format {FORMAT}', later)} *) {TRUE}")
    with pytest.raises(LimitError, match="within 1 seconds"):
        verify_source("Goal True. do 1000000 (do 1000000 idtac). exact I. Qed.", seconds=1)


@pytest.mark.parametrize(
    "content", [None, b"\0\1\2" * 9, b" " * 6_000_000], ids=["absent", "binary", "long"]
)
def test_a_file_that_cannot_be_read_is_refused(tmp_path, content):
    if content:
        (tmp_path / "F.v").write_bytes(content)
    with pytest.raises(InputError, match=r"cannot read .*F\.v"):
        verify_file(tmp_path / "F.v")
