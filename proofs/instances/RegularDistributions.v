(** * Laws that meet the hypotheses of [dkw] and [vc_realizable]

    Any set of reals has an increasing sequence that reaches as far as it does.
    So a union of half-lines is an increasing union of countably many, and
    [regular_distribution] follows from continuity along those. A law of finite
    support has that, and allows any exchange of points. *)

From Symbounds Require Export DefinitionsClasses Regularity.

Lemma cofinal_sequence (P : R -> Prop) : (exists x, P x) ->
  exists t : nat -> R, (forall n, t n <= t (S n)) /\
    (forall n, exists x, P x /\ t n <= x) /\
    forall x, P x -> exists n, x <= t n.
Proof.
  intros some.
  assert (beyond : forall c, ~ is_upper_bound P c -> exists x, P x /\ c <= x).
  { intros c small. apply NNPP. intros none. apply small. intros x ?.
    apply Rlt_le, Rnot_le_lt. eauto. }
  destruct (classic (bound P)) as [above | endless].
  2: { exists INR. repeat split; [intros; apply le_INR; lia | |].
       - intros n. apply beyond. intros ?. apply endless. now exists (INR n).
       - intros x _. destruct (INR_unbounded x) as [n ?]. exists n. lra. }
  destruct (completeness P above some) as (c & upper & least).
  destruct (classic (P c)) as [reached | missed].
  { exists (fun _ => c). repeat split; eauto using Rle_refl, O. }
  exists (fun n => c - 1 / (INR n + 1)). repeat split.
  - intros n. rewrite S_INR. pose proof (pos_INR n).
    enough (/ (INR n + 1 + 1) < / (INR n + 1)) by lra.
    apply Rinv_lt_contravar; nra.
  - intros n. apply beyond. intros ?%least. pose proof (RinvN_pos n). lra.
  - intros x inside. destruct (upper x inside) as [below | ->]; [| easy].
    destruct (INR_unbounded (1 / (c - x))) as [n large%div_lt_iff]; [| lra].
    exists n. pose proof (pos_INR n). enough (1 / (INR n + 1) <= c - x) by lra.
    apply div_le_iff; lra.
Qed.

Section Regular.
Context {Z : Type} (D : law Z).

Lemma Pr_union_of_rare (E : R -> Z -> Prop) u : 0 <= u ->
  (forall x x' z, x <= x' -> E x z -> E x' z) ->
  (forall t : nat -> R, (forall n z, E (t n) z -> E (t (S n)) z) ->
     continuous_along D (fun n => E (t n))) ->
  Pr D (fun z => exists x, E x z /\ Pr D (E x) <= u) <= u.
Proof.
  intros nonneg nested continuous.
  destruct (classic (exists x, Pr D (E x) <= u)) as [some | none].
  2: { rewrite Pr_impossible; [easy |]. intros z (x & _ & ?). eauto. }
  destruct (cofinal_sequence _ some) as (t & rising & inside & reaches).
  transitivity (Pr D (fun z => exists n, E (t n) z)).
  - apply Pr_mono. intros z (x & ? & [n ?]%reaches). eauto.
  - apply continuous; [eauto |]. intros n.
    destruct (inside n) as (x & rare & ?).
    rewrite <- rare. apply Pr_mono. eauto.
Qed.

Lemma continuous_regular_distribution X :
  (forall A : nat -> Z -> Prop, (forall n z, A n z -> A (S n) z) ->
     (forall n, exists x,
        A n = (fun z => X z <= x) \/ A n = (fun z => x < X z)) ->
     continuous_along D A) ->
  regular_distribution D X.
Proof.
  intros continuous u nonneg. split.
  - apply (Pr_union_of_rare (fun x z => X z <= x)); [easy | intros; lra |].
    intros t rising. apply continuous; eauto.
  - etransitivity; [| apply (Pr_union_of_rare (fun x z => - x < X z) u nonneg)].
    + apply Pr_mono. intros z [x ?]. exists (- x). now rewrite Ropp_involutive.
    + intros. lra.
    + intros t rising. apply continuous; eauto.
Qed.

Lemma finite_support_regular_distribution X :
  finitely_supported D -> regular_distribution D X.
Proof.
  intros finite. apply continuous_regular_distribution. intros A rising _.
  now apply finite_support_continuous.
Qed.

Lemma finite_support_overfit_swappable {I} y (F : I -> Z -> R) m :
  finitely_supported D -> overfit_swappable D y F m.
Proof.
  intros finite c sigma. apply (finite_support_exchange D finite sigma
    (fun s s' => indicator (overfits y F c s s'))). boundedness.
Qed.
End Regular.
