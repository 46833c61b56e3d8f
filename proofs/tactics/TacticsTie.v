(** * Closing a generated statement with a theorem of the library

    [tie theorem] succeeds only if each premise of the theorem is one of the
    statement's assumptions, and the two conclusions are the same once equal
    terms are identified.  It never weakens, so a statement with a looser
    constant is rejected just like one with a tighter constant. *)

From Symbounds Require Export Tactics Expectation.

Ltac split_assumptions :=
  repeat match goal with both : _ /\ _ |- _ => destruct both end.

Lemma same_comparison (compare : R -> R -> Prop) x y x' y' :
  x = x' -> y = y' -> compare x y <-> compare x' y'.
Proof. now intros -> ->. Qed.

Lemma same_for_all {X} (A B : X -> Prop) :
  (forall x, A x <-> B x) -> (forall x, A x) <-> (forall x, B x).
Proof. intros same. split; intros holds x; now apply same. Qed.

Lemma same_for_some {X} (A B : X -> Prop) :
  (forall x, A x <-> B x) -> (exists x, A x) <-> (exists x, B x).
Proof. intros same. split; intros [x holds]; exists x; now apply same. Qed.

Lemma same_conjunction (A B A' B' : Prop) :
  A <-> A' -> B <-> B' -> A /\ B <-> A' /\ B'.
Proof. tauto. Qed.

Lemma same_implication (A B A' B' : Prop) :
  A <-> A' -> (A -> B <-> B') -> (A -> B) <-> (A' -> B').
Proof. tauto. Qed.

Lemma same_confidence {Z} (D : law Z) delta delta' A B :
  delta = delta' -> (forall z, A z <-> B z) ->
  with_confidence D delta A <-> with_confidence D delta' B.
Proof. intros -> same. unfold with_confidence. now rewrite (Pr_ext D A B). Qed.

(** Cancels the summands that both sides spell alike, which spares [field] the
    most work where it is going to fail. *)
Ltac cancel_summands :=
  repeat match goal with
  | |- ?x + _ = ?x' + _ => constr_eq x x'; apply Rplus_eq_compat_l
  | |- _ + ?y = _ + ?y' => constr_eq y y'; apply Rplus_eq_compat_r
  end.

Ltac same_term :=
  first [ lazymatch goal with |- ?x = _ => has_evar x; reflexivity end
        | unfold Rdiv in *; cancel_summands; equal_products
        | fail 1 "a term differs from the library's" ].

Ltac by_congruence rule :=
  first [ simple apply rule | fail 1 "the claims differ" ].

Ltac same_claim := cbv beta;
  lazymatch goal with
  | |- ?A <-> ?A => reflexivity
  | |- with_confidence _ _ _ <-> _ =>
      by_congruence @same_confidence; [same_term | intro; same_claim]
  | |- (?A -> ?B) <-> (?A' -> ?B') =>
      apply same_implication; [same_claim | intro; same_claim]
  | |- (forall _, _) <-> (forall _, _) =>
      by_congruence @same_for_all; intro; same_claim
  | |- (exists _, _) <-> (exists _, _) =>
      by_congruence @same_for_some; intro; same_claim
  | |- _ /\ _ <-> _ /\ _ => apply same_conjunction; same_claim
  | |- ?compare (Pr _ _) _ <-> ?compare (Pr _ _) _ =>
      apply same_comparison;
      [by_congruence @Pr_ext; intro; same_claim | same_term]
  | |- ?compare _ _ <-> ?compare _ _ =>
      by_congruence (same_comparison compare); [same_term | same_term]
  | |- _ => by_congruence iff_refl
  end.

Ltac assumed_premise := idtac;
  lazymatch goal with
  | |- _ /\ _ => split; assumed_premise
  | |- _ =>
      first [ eassumption
            | match goal with all : forall _, _ |- _ => apply all end
            | match goal with
              | stated : ?compare ?x ?y |- ?compare ?x' ?y' =>
                  has_variables_of x x'; has_variables_of y y';
                  apply (same_comparison compare x y);
                    [same_term | same_term | exact stated]
              end ]
  end.

Lemma by_same_claim (A B : Prop) : A -> (A <-> B) -> B.
Proof. tauto. Qed.

(** Supplies the variables by unification, and the premises by assumption.  An
    assumption that fits may be about the wrong class, so this backtracks. *)
Ltac supply theorem := idtac;
  lazymatch type of theorem with
  | forall _ : ?T, _ =>
      let next := fresh in
      lazymatch type of T with
      | Prop =>
          match goal with
          | stated : _ |- _ =>
              has_evar T; specialize (theorem stated); supply theorem
          | |- _ =>
              assert (next : T) by assumed_premise;
              specialize (theorem next); supply theorem
          end
      | _ => epose proof (theorem _) as next;
             clear theorem; rename next into theorem; supply theorem
      end
  | _ => idtac
  end.

Ltac tie theorem :=
  split_assumptions;
  first [ supply theorem | fail 1 "a premise of the library's is not assumed" ];
  apply (by_same_claim _ _ theorem); clear theorem; same_claim.
