(** * The Rademacher bound

    For a class with values between [a] and [b], one point moves the largest
    gap by at most [(b - a) / m], and likewise the empirical complexity. By
    McDiarmid's inequality both stay near their means, and by symmetrization
    the mean of the first is at most twice the mean of the second. *)

From Symbounds Require Export Hoeffding Symmetrization.

(** ** Suprema and expectations keep bounded differences *)

Section Differences.
Context {Z I : Type} {m : nat} (f : I -> sample Z m -> R) (c : nat -> R).
Hypothesis bounded_f : forall s, bounded (fun i => f i s).
Hypothesis each : forall i, bounded_differences (f i) c.

Lemma sup_differences :
  inhabited I -> bounded_differences (fun s => sup (fun i => f i s)) c.
Proof.
  intros nonempty k x s inside. set (s' := replace_point k x s).
  enough (sup (fun i => f i s') <= sup (fun i => f i s) + c k /\
          sup (fun i => f i s) <= sup (fun i => f i s') + c k)
    by (apply Rabs_le_iff; lra).
  split; apply sup_le_sup_add; try easy; intros i;
    generalize (each i k x s inside); rewrite Rabs_le_iff; fold s'; lra.
Qed.

Lemma expect_differences (Q : law I) :
  bounded_differences (fun s => Q (fun i => f i s)) c.
Proof.
  intros k x s inside. rewrite <- expect_sub by easy.
  apply Rabs_le_iff, expect_between. intros i. now apply Rabs_le_iff, each.
Qed.
End Differences.

Lemma signed_total_replace_point {Z} g a b k (x : Z) {m} (s : sample Z m)
    sigma :
  in_range g a b ->
  Rabs (signed_total g (replace_point k x s) sigma - signed_total g s sigma)
  <= b - a.
Proof.
  intros range. rewrite Rabs_le_iff. pose proof (range x).
  induction s as [| j z s IH]; cbn; [lra |].
  specialize (range z). specialize (IH (older sigma)).
  destruct (Nat.eqb k j); cbn; destruct (newest sigma); cbn; lra.
Qed.

Section Rademacher.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) (m : nat) (a b : R).

Lemma emp_rad_differences : inhabited I -> class_in_range F a b ->
  bounded_differences (emp_rad F (m := m)) (fun _ => (b - a) / INR m).
Proof.
  intros nonempty range.
  assert (undivided : bounded_differences (fun s : sample Z m =>
    signs m (fun sigma => sup (fun i => signed_total (F i) s sigma)))
    (fun _ => b - a)).
  { apply expect_differences; intros; [boundedness |].
    apply sup_differences; [intros; boundedness | | easy].
    intros j k x s _. apply signed_total_replace_point, range. }
  intros k x s inside. specialize (undivided k x s inside).
  pose proof (inv_INR_nonneg m). unfold emp_rad. rewrite Rabs_le_iff in *. nra.
Qed.

(** For any offsets [u], such as the true means. *)
Lemma gap_differences (u : I -> R) :
  inhabited I -> class_in_range F a b -> bounded u ->
  bounded_differences (fun s : sample Z m => sup (fun i => u i - mean (F i) s))
    (fun _ => (b - a) / INR m).
Proof.
  intros nonempty range bounded_u.
  apply sup_differences; [intros; boundedness | | easy].
  intros i k x s inside.
  generalize (mean_differences (F i) a b m (range i) k x s inside).
  rewrite !Rabs_le_iff. lra.
Qed.

Theorem rademacher delta :
  inhabited I -> class_in_range F a b -> swappable D F m ->
  1 <= INR m -> 0 < delta -> delta < 1 -> a < b ->
  with_confidence (iid D m) delta (fun s => forall i,
    D (F i) <= mean (F i) s + 2 * rad D F m
               + (b - a) * sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros nonempty range exchange size delta_positive delta_small wide.
  set (gap (s : sample Z m) := sup (fun i => D (F i) - mean (F i) s)).
  assert (mean_gap : iid D m gap <= 2 * rad D F m).
  { apply symmetrization; routine. }
  eapply with_confidence_mono.
  - apply (mcdiarmid_confidence D m gap (b - a)); try lra.
    apply (gap_differences (fun i => D (F i))); routine.
  - intros s small_gap i. cbv beta in small_gap.
    enough (D (F i) - mean (F i) s <= gap s) by lra.
    apply (le_sup (fun i => D (F i) - mean (F i) s)). boundedness.
Qed.

Theorem expected_rademacher delta :
  inhabited I -> class_in_range F a b ->
  1 <= INR m -> 0 < delta -> delta < 1 -> a < b ->
  with_confidence (iid D m) delta (fun s =>
    rad D F m <= emp_rad F s + (b - a) * sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros nonempty range size delta_positive delta_small wide.
  eapply with_confidence_mono.
  - apply (mcdiarmid_confidence D m (fun s => - emp_rad F s) (b - a)); try lra.
    now apply bounded_differences_opp, emp_rad_differences.
  - intros s. cbv beta.
    rewrite (expect_opp _ (fun s => emp_rad F s)) by boundedness.
    unfold rad. lra.
Qed.

Theorem rademacher_empirical delta :
  inhabited I -> class_in_range F a b -> swappable D F m ->
  1 <= INR m -> 0 < delta -> delta < 1 -> a < b ->
  with_confidence (iid D m) delta (fun s => forall i,
    D (F i) <= mean (F i) s + 2 * emp_rad F s
               + 3 * (b - a) * sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros. eapply with_confidence_halves.
  - apply rademacher; routine.
  - apply expected_rademacher; routine.
  - intros s. cbv beta. rewrite deviation_split by lra.
    intros gaps complexity i. specialize (gaps i). lra.
Qed.
End Rademacher.
