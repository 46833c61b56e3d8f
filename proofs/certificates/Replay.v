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

(** Proves the assumptions of a statement for the example in Witness.v. *)
Ltac instance := cbv beta;
  lazymatch goal with
  | |- vectors_at_most _ _ _ /\ _ => example
  | |- _ /\ _ => split; instance
  | |- is_integer _ => integer
  | |- exists _, vc_at_most _ _ => exists 0; example
  | |- _ <> _ => read_wholes; side_condition
  | |- context [flat ?I ?v ?i] =>
      first [ solve [example]
            | change (flat I v i) with (fun _ : space => v); example ]
  | |- _ => example
  end.
