(** * What a certificate of format 2 loads

    Such a certificate replays the kernel's steps as plain proof terms.  Only
    its arithmetic, and its example, need tactics. *)

From Symbounds Require Export DefinitionsUnions.
From Symbounds Require Export RulesSettings RulesUnions Witness.

(** [field] asks for each divisor to differ from 0, but in its own spelling. *)
Ltac nonzero :=
  solve [ assumption
        | lra
        | match goal with
          | known : _ <> 0 |- _ <> 0 =>
              intro; apply known;
              first [ lra
                    | nra
                    | field_simplify_eq; [nra | repeat split; assumption ..] ]
          end
        | side_condition ].

Ltac by_field := field; repeat split; nonzero.

Ltac arithmetic :=
  lazymatch goal with
  | |- is_integer _ => integer
  | |- INR (whole _) = _ => first [ whole_number | read_wholes; equal ]
  | |- _ = _ => solve [ lra | by_field | read_wholes; equal ]
  | |- _ => solve [ assumption | lra | comparison ]
  end.

Lemma no_score_errs D : risk D (fun _ => 1) (fun _ : space => 0) = 1.
Proof.
  unfold risk, error. rewrite expect_const. apply indicator_true. lra.
Qed.

Lemma constant_gap I v D m :
  inhabited I -> 1 <= INR m -> expected_gap D (flat I v) m = 0.
Proof.
  intros [i] ?. unfold expected_gap, flat.
  rewrite <- (expect_const (iid D m) 0). apply expect_ext. intros s.
  rewrite expect_const, mean_const, Rminus_eq_0 by assumption.
  now apply sup_const.
Qed.

(** Proves the assumptions of a statement for the example in Witness.v. *)
Ltac instance := cbv beta;
  lazymatch goal with
  | |- vectors_at_most _ _ _ /\ _ => example
  | |- _ /\ _ => split; instance
  | |- is_integer _ => integer
  | |- exists _, vc_at_most _ _ => exists 0; example
  | |- context [risk _ _ (fun _ => 0)] => rewrite no_score_errs; instance
  | |- context [risk _ _ (flat ?I 0 ?i)] =>
      change (flat I 0 i) with (fun _ : space => 0); instance
  | |- context [expected_gap _ (flat _ _) _] =>
      rewrite constant_gap by example;
      instance
  | |- _ <> _ => read_wholes; side_condition
  | |- context [flat ?I ?v ?i] =>
      first [ solve [example]
            | change (flat I v i) with (fun _ : space => v); example ]
  | |- _ => example
  end.
