(** * Hoeffding's inequality

    A sum of independent terms, each in an interval of length [c k], moves by
    at most [c k] when point [k] changes. So its tails are those of McDiarmid's
    inequality. A mean of [m] terms between [a] and [b] is the case where each
    [c k] is [(b - a) / m]. *)

From Symbounds Require Export McDiarmid.

Section Sums.
Context {Z : Type}.

Lemma indexed_total_differences (X : nat -> Z -> R) c m :
  widths X c m -> bounded_differences (indexed_total X (m := m)) c.
Proof.
  intros widths_X k x s inside. destruct (widths_X k inside) as [a range].
  clear widths_X inside. rewrite Rabs_le_iff. pose proof (range x).
  induction s as [| j z s IH]; cbn; [lra |].
  destruct (Nat.eqb_spec k j) as [<- | other]; cbn; [| lra].
  specialize (range z). lra.
Qed.

Lemma total_replace_point g a b k (x : Z) {m} (s : sample Z m) :
  in_range g a b -> Rabs (total g (replace_point k x s) - total g s) <= b - a.
Proof.
  intros range. rewrite Rabs_le_iff. pose proof (range x).
  induction s as [| j z s IH]; cbn; [lra |].
  specialize (range z). destruct (Nat.eqb k j); cbn; lra.
Qed.

Lemma mean_differences (g : Z -> R) a b m :
  in_range g a b ->
  bounded_differences (mean g (m := m)) (fun _ => (b - a) / INR m).
Proof.
  intros range k x s _. pose proof (total_replace_point g a b k x s range).
  pose proof (inv_INR_nonneg m). unfold mean. rewrite Rabs_le_iff in *. nra.
Qed.

Lemma in_range_opp (g : Z -> R) a b :
  in_range g a b -> in_range (fun z => - g z) (- b) (- a).
Proof. intros range z. specialize (range z). lra. Qed.
End Sums.

Theorem hoeffding_sum {Z} (laws : nat -> law Z) (X : nat -> Z -> R) m c
    epsilon :
  widths X c m -> 0 <= epsilon -> 0 < sum_squares c m ->
  Pr (independent laws m) (fun s =>
    indexed_total X s - independent laws m (indexed_total X) >= epsilon)
  <= exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof. intros widths_X. now apply mcdiarmid, indexed_total_differences. Qed.

Theorem hoeffding {Z} (D : law Z) (g : Z -> R) m a b epsilon :
  in_range g a b -> 1 <= INR m -> 0 <= epsilon -> a < b ->
  Pr (iid D m) (fun s => mean g s - D g >= epsilon)
  <= exp (- 2 * INR m * epsilon ^ 2 / (b - a) ^ 2).
Proof.
  intros range size epsilon_nonneg wide.
  assert (squares :
    sum_squares (fun _ => (b - a) / INR m) m = (b - a) ^ 2 / INR m).
  { rewrite sum_squares_const. field. lra. }
  rewrite <- (expect_mean D g m) by routine. unfold iid.
  rewrite (mcdiarmid _ m _ _ _ (mean_differences g a b m range));
    rewrite ?squares; [| easy | apply lt_div_iff; nra].
  apply exp_le, Req_le. field. lra.
Qed.

Corollary hoeffding_lower {Z} (D : law Z) (g : Z -> R) m a b epsilon :
  in_range g a b -> 1 <= INR m -> 0 <= epsilon -> a < b ->
  Pr (iid D m) (fun s => D g - mean g s >= epsilon)
  <= exp (- 2 * INR m * epsilon ^ 2 / (b - a) ^ 2).
Proof.
  intros range size epsilon_nonneg wide.
  replace (b - a) with (- a - - b) by ring.
  rewrite <- (hoeffding D _ m _ _ epsilon (in_range_opp g a b range)) by lra.
  apply Pr_mono. intros s. rewrite mean_opp, expect_opp by boundedness. lra.
Qed.

Theorem hoeffding_two_sided {Z} (D : law Z) (g : Z -> R) m a b epsilon :
  in_range g a b -> 1 <= INR m -> 0 <= epsilon -> a < b ->
  Pr (iid D m) (fun s => Rabs (mean g s - D g) >= epsilon)
  <= 2 * exp (- 2 * INR m * epsilon ^ 2 / (b - a) ^ 2).
Proof.
  intros. apply Pr_abs_le; [now apply hoeffding |].
  rewrite <- (hoeffding_lower D g) by easy. apply Pr_mono. intros s. lra.
Qed.

(** ** Confidence forms *)

Section Confidence.
Context {Z : Type} (D : law Z) (g : Z -> R) (m : nat) (a b delta : R).
Hypothesis range : in_range g a b.
Hypotheses (size : 1 <= INR m) (wide : a < b) (level : 0 < delta <= 1).

Corollary hoeffding_confidence :
  with_confidence (iid D m) delta
    (fun s => D g <= mean g s + (b - a) * deviation m delta).
Proof.
  eapply with_confidence_mono.
  - apply (mcdiarmid_confidence D m (fun s => - mean g s) (b - a)); try lra.
    now apply bounded_differences_opp, mean_differences.
  - intros s. cbv beta.
    rewrite (expect_opp _ (fun s => mean g s)), expect_mean by routine. lra.
Qed.
End Confidence.
