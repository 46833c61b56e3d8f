(** * Step lemmas: coins, labels, equal laws and sums over values *)

From Symbounds Require Export Functionals.

Theorem coin_averaged (C : (R -> R) -> Prop) (L : (R -> R) -> R)
    (f h : R -> R) :
  expectation C L -> C f -> (forall x, anything x -> zero_or_one (f x)) ->
  L (fun x => h (f x)) = h 0 + (h 1 - h 0) * L f.
Proof.
  intros mean admitted coin.
  apply (valued_as (proj1 mean) _ (fun x => h (f x)) _ _
    (valued_line mean (h 0) (h 1 - h 0) f admitted)); [| ring].
  intros x [-> | ->]%coin; ring.
Qed.

Theorem coin_is_its_indicator (a : R) :
  zero_or_one a -> indicator (a = 1) = a.
Proof. intros [? | ?]; by_indicators. Qed.

Theorem labels_agree (a b : R) :
  a ^ 2 = 1 -> b ^ 2 = 1 -> indicator (a - b = 0) = (1 + a * b) / 2.
Proof.
  assert (unit : forall u, u ^ 2 = 1 -> u = 1 \/ u = -1).
  { intros u ?. destruct (Rmult_integral (u - 1) (u + 1)); lra. }
  intros [-> | ->]%unit [-> | ->]%unit; by_indicators.
Qed.

Theorem mean_by_same_law (L M : (R -> R) -> R) (f g h : R -> R) :
  same_law L M f g -> L (fun x => h (f x)) = M (fun x => h (g x)).
Proof. intros same. apply same. Qed.

Theorem variance_by_same_law (L M : (R -> R) -> R) (f g h : R -> R) :
  same_law L M f g -> L (fun x => (h (f x) - L (fun x => h (f x))) ^ 2)
  = M (fun x => (h (g x) - M (fun x => h (g x))) ^ 2).
Proof.
  intros same. rewrite (same h). apply (same (fun y => (h y - _) ^ 2)).
Qed.

Lemma value_picked (h : R -> R) y l : NoDup l ->
  list_total (fun i => h i * indicator (y = i)) l = h y * indicator (In y l).
Proof.
  induction 1 as [| i l new _ IH]; cbn; [by_indicators |].
  rewrite IH. by_indicators; subst; intuition (congruence || lra).
Qed.

Theorem summed_over_values (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f h : R -> R) :
  expectation C L -> finite_set A ->
  (forall i, A i -> C (fun x => indicator (f x = i))) ->
  sum_over A (fun i => h i * L (fun x => indicator (f x = i)))
  = L (fun x => h (f x) * indicator (A (f x))).
Proof.
  intros [linear _] [l listed] each. rewrite (sum_over_list _ _ l listed).
  destruct listed as [distinct same].
  assert (terms : forall i, In i l -> @valued C L
    (fun x => h i * indicator (f x = i))
    (h i * L (fun x => indicator (f x = i)))).
  { intros i ?%same. apply (valued_multiple linear), valued_own. auto. }
  symmetry. eapply (valued_as linear).
  - apply (valued_list linear (fun i x => h i * indicator (f x = i)) l), terms.
  - intros x _. cbn. rewrite value_picked by easy. specialize (same (f x)).
    by_indicators.
  - apply list_total_ext, terms.
Qed.

Theorem indicator_of_both (P Q : Prop) :
  indicator (P /\ Q) = indicator P * indicator Q.
Proof. by_indicators. Qed.
