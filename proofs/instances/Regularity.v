(** * Discharging the measurability hypotheses

    [regular_variable], [resamplable], [prior_swappable] and [prior_continuous]
    all hold under a law of finite support. Such a law commutes with every
    other, and an increasing sequence of events stops growing on its atoms.

    For any law, a 0-1 variable is regular, and a prior of finite support is
    swappable. *)

From Symbounds Require Export FiniteSupport PacBayes.

Section AnyLaw.
Context {Z : Type} (D : law Z).

Definition continuous_along (A : nat -> Z -> Prop) :=
  forall delta, (forall n, Pr D (A n) <= delta) ->
    Pr D (fun z => exists n, A n z) <= delta.

Lemma zero_one_regular X :
  (forall z, X z = 0 \/ X z = 1) -> regular_variable D X.
Proof.
  intros values one.
  assert (range : in_range X 0 1) by (intros z; destruct (values z); lra).
  transitivity (D (fun z => -1 * X z + 1));
    [| rewrite expect_affine by boundedness; lra].
  apply expect_ext. intros z. unfold indicator.
  destruct (decide _), (values z); lra.
Qed.

Lemma continuous_regular X :
  in_range X 0 1 -> continuous_along (fun n z => 1 <= INR n * (1 - X z)) ->
  regular_variable D X.
Proof.
  intros range continuous one. apply Rle_antisym; [| apply Pr_range].
  etransitivity; [| apply (continuous 0)].
  - apply Pr_mono. intros z below.
    destruct (INR_unbounded (1 / (1 - X z))) as [n large]. exists n.
    apply div_le_iff; lra.
  - intros n. rewrite (Pr_le_expect D _ (fun z => INR n * (1 - X z))); try easy.
    + rewrite expect_scale, expect_sub, expect_const, one by boundedness. lra.
    + boundedness.
    + intros z. generalize (range z) (pos_INR n). nra.
Qed.
End AnyLaw.

Lemma finite_prior_swappable {Z I} (D : law Z) F (P : law I) m :
  finitely_supported P -> class_in_range F 0 1 -> 1 <= INR m ->
  prior_swappable D F P m.
Proof.
  intros finite range size g lipschitz. symmetry.
  now apply (finite_support_commutes P (iid D m)), bounded_class_of_pairs,
    bounded_statistic.
Qed.

Section FiniteSupport.
Context {Z : Type} (D : law Z).
Hypothesis finite : finitely_supported D.

Lemma finite_support_continuous (A : nat -> Z -> Prop) :
  (forall n z, A n z -> A (S n) z) -> continuous_along D A.
Proof.
  intros increasing delta small. destruct finite as [atoms sums].
  assert (settles : exists N, forall n, (N <= n)%nat ->
    weighted_total atoms (fun z => indicator (exists n, A n z))
    = weighted_total atoms (fun z => indicator (A n z))).
  { clear sums. unfold weighted_total.
    induction atoms as [| [w z] atoms [N IH]]; [now exists O |]. cbn.
    destruct (classic (exists n, A n z)) as [[k happens] | never].
    - exists (N + k)%nat. intros n later. rewrite (IH n) by lia.
      assert (still : A n z).
      { apply (le_ind k (fun n => A n z)); [easy | auto | lia]. }
      rewrite 2 indicator_true by eauto. easy.
    - exists N. intros n later. rewrite (IH n) by easy.
      rewrite 2 indicator_false by eauto. easy. }
  destruct settles as [N settles]. specialize (small N). unfold Pr in *.
  rewrite sums in * by boundedness. now rewrite (settles N).
Qed.

Theorem finite_support_regular X : in_range X 0 1 -> regular_variable D X.
Proof.
  intros range. apply continuous_regular, finite_support_continuous; [easy |].
  intros n z. rewrite S_INR. specialize (range z). lra.
Qed.

Lemma finite_support_resample {m} k (f : sample Z m -> Z -> R) :
  bounded_class f ->
  iid D m (fun s => D (fun x => f (replace_point k x s) (point_number k x s)))
  = iid D m (fun s => D (f s)).
Proof.
  induction m as [| m IH]; intros bounded_f; [easy |].
  rewrite !iid_S. cbn [replace_point point_number]. destruct (Nat.eqb k m).
  - rewrite 2 (finite_support_commutes D (iid D m)) by routine.
    apply expect_ext. intros s.
    apply (finite_support_commutes D D (fun z x => f (x ::: s) z)); routine.
  - apply expect_ext. intros z. apply (IH (fun s => f (z ::: s))). boundedness.
Qed.

Theorem finite_support_resamplable {I m} F (A : sample Z m -> I) :
  bounded_class F -> resamplable D F A.
Proof.
  intros bounded_F k _. apply (finite_support_resample k (fun s => F (A s))).
  boundedness.
Qed.

Theorem finite_support_prior_swappable {I} F (P : law I) m :
  class_in_range F 0 1 -> 1 <= INR m -> prior_swappable D F P m.
Proof.
  intros range size g lipschitz. apply (finite_support_commutes (iid D m) P).
  - now apply iid_finitely_supported.
  - now apply bounded_class_of_pairs, bounded_statistic.
Qed.
End FiniteSupport.

Theorem finite_support_prior_continuous {Z I} (D : law Z) F (P : law I) m :
  finitely_supported D -> prior_continuous D F P m.
Proof.
  intros finite g c delta _ increasing. apply finite_support_continuous.
  - now apply iid_finitely_supported.
  - intros n s. specialize (increasing n s). lra.
Qed.
