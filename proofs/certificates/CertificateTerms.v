(** * Whole numbers in generated statements

    A generated statement does its arithmetic in the reals.  Where a natural
    number is needed, such as a sample size of 50000 or of [2 * n], it writes
    [whole x], and proves beside it that [INR (whole x) = x].  This also keeps
    Coq from writing a large number in unary. *)

From Symbounds Require Export DefinitionsFamilies.

Definition whole (x : R) : nat := Z.to_nat (Int_part x).
Definition ceiling (x : R) : R := - floor (- x).
Definition factorial (n : nat) : R := INR (fact n).
