(** * Step lemmas: suprema and indicators *)

From Symbounds Require Export SetSums.

(** ** Suprema *)

Theorem member_below_supremum (i : R) (A : R -> Prop) (f : R -> R) :
  bounded_over A f -> A i -> f i <= sup_over A f.
Proof. apply le_sup_over. Qed.

Theorem supremum_at_most (c : R) (A : R -> Prop) (f : R -> R) :
  occupied A -> (forall x, A x -> f x <= c) -> sup_over A f <= c.
Proof. apply sup_over_le. Qed.

Theorem bounded_by (c : R) (A : R -> Prop) (f : R -> R) :
  (forall x, A x -> f x <= c) -> bounded_over A f.
Proof. now exists c. Qed.

Theorem finite_is_bounded (A : R -> Prop) (f : R -> R) :
  finite_set A -> bounded_over A f.
Proof.
  intros (l & _ & same). exists (list_total (fun x => Rabs (f x)) l).
  intros x inside%same. rewrite (Rle_abs (f x)).
  apply (le_list_total (fun x => Rabs (f x))); auto using Rabs_pos.
Qed.

Theorem memberwise_equal (A : R -> Prop) (f g : R -> R) :
  (forall x, A x -> f x = g x) -> sup_over A f = sup_over A g.
Proof. intros same. apply sup_ext. intros [x ?]. now apply same. Qed.

Theorem supremum_affine (a c : R) (A : R -> Prop) (f : R -> R) :
  occupied A -> bounded_over A f -> 0 <= a ->
  sup_over A (fun x => c + a * f x) = c + a * sup_over A f.
Proof.
  intros some bounded_f nonneg.
  assert (below : forall x, A x -> c + a * f x <= c + a * sup_over A f).
  { intros x inside. pose proof (le_sup_over A f x bounded_f inside). nra. }
  apply Rle_antisym; [now apply sup_over_le |].
  enough (a * sup_over A f <= sup_over A (fun x => c + a * f x) - c) by lra.
  destruct some as [i inside].
  apply scaled_sup_le; [exact (inhabits (exist _ i inside)) | easy |].
  intros [x member]. cbn.
  pose proof (le_sup_over A _ x (ex_intro _ _ below) member). cbn in *. lra.
Qed.

Theorem maximum_attained (A : R -> Prop) (Q : Prop) (f : R -> R) :
  finite_set A -> occupied A -> (forall x, A x -> sup_over A f = f x -> Q) ->
  Q.
Proof.
  intros finite some use. destruct (largest_member A f finite some) as (x & ? & ?).
  now apply (use x), sup_over_largest.
Qed.

Theorem indicators_attain_supremum (A : R -> Prop) (Q : Prop) (f : R -> R) :
  occupied A -> (forall x, A x -> f x * f x = f x) ->
  (forall x, A x -> sup_over A f = f x -> Q) -> Q.
Proof.
  intros [i inside] two_valued use.
  destruct (classic (exists x, A x /\ f x = 1)) as [(x & ? & ?) | never].
  - apply (use x), sup_over_largest; try easy. intros y ?%two_valued. nra.
  - apply (use i), sup_over_largest; try easy. intros y member.
    assert (f y <> 1) by eauto.
    assert (f y * (f y - 1) = 0) as [? | ?]%Rmult_integral
      by (apply two_valued in member; lra); [| lra].
    apply two_valued in inside. nra.
Qed.

(** ** Cases and indicators *)

Theorem by_cases (P Q : Prop) :
  (P -> Q) -> ((~ P) -> Q) -> Q.
Proof. tauto. Qed.

Theorem from_absurdity (Q : Prop) :
  1 <= 0 -> Q.
Proof. intros. exfalso. lra. Qed.

Theorem from_contradiction (P Q : Prop) :
  P -> (~ P) -> Q.
Proof. tauto. Qed.

Theorem indicator_if_so (P : Prop) :
  P -> indicator P = 1.
Proof. apply indicator_true. Qed.

Theorem indicator_if_not (P : Prop) :
  (~ P) -> indicator P = 0.
Proof. apply indicator_false. Qed.

Theorem indicator_limits (P : Prop) :
  0 <= indicator P /\ indicator P <= 1.
Proof. apply indicator_range. Qed.

Theorem indicators_equal (P Q : Prop) :
  (P -> Q) -> (Q -> P) -> indicator P = indicator Q.
Proof. by_indicators. Qed.

Theorem denial_of_at_most (a b : R) :
  (~ (a <= b)) -> b < a.
Proof. lra. Qed.

Theorem denial_of_below (a b : R) :
  (~ (a < b)) -> b <= a.
Proof. lra. Qed.

Theorem denial_of_at_least (a b : R) :
  (~ (b <= a)) -> a < b.
Proof. lra. Qed.

Theorem denial_of_above (a b : R) :
  (~ (b < a)) -> a <= b.
Proof. lra. Qed.

Theorem denial_of_equal (a b : R) :
  (~ (a = b)) -> a <> b.
Proof. easy. Qed.

Theorem denial_of_different (a b : R) :
  (~ (a <> b)) -> a = b.
Proof. tauto. Qed.
