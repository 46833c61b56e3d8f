(** * The Azuma-Hoeffding inequality

    Given the past, each martingale difference has mean 0 and lies in an
    interval of length 2 c_k, so Hoeffding's lemma bounds its moment generating
    function. Taking the expectations from the last step to the first
    multiplies these bounds. *)

From Symbounds Require Export DefinitionsFamilies HoeffdingLemma.

Section Martingale.
Context {Z : Type} (step : forall k, sample Z k -> law Z).
Context (X : forall k, sample Z k -> Z -> R) (c : nat -> R).

Lemma martingale_differences_S m :
  martingale_differences step X c (S m) -> martingale_differences step X c m.
Proof. intros differences k past earlier. apply differences. lia. Qed.

Lemma martingale_difference_bounded m :
  martingale_differences step X c (S m) -> bounded_class (X m).
Proof.
  intros differences. exists (c m). intros past z.
  apply Rabs_le_iff, differences. lia.
Qed.

Lemma martingale_total_bounded m :
  martingale_differences step X c m -> bounded (martingale_total X (m := m)).
Proof.
  induction m as [| m IH]; intros differences.
  - exists 0. intros s. rewrite (sample_0 s). cbn. lra.
  - destruct (IH (martingale_differences_S m differences)) as [M earlier].
    destruct (martingale_difference_bounded m differences) as [N last].
    exists (M + N). intros s. rewrite (sample_S s). cbn [martingale_total].
    generalize (earlier (older s)) (last (older s) (newest s)). lra.
Qed.

Lemma martingale_mgf_le m t :
  martingale_differences step X c m -> 0 <= t ->
  process step m (fun s => exp (t * martingale_total X s))
  <= exp (t ^ 2 * (4 * sum_squares c m) / 8).
Proof.
  intros differences nonneg. induction m as [| m IH].
  { apply exp_le. cbn. lra. }
  pose proof (martingale_differences_S m differences) as earlier.
  pose proof (martingale_total_bounded m earlier) as bounded_total.
  pose proof (martingale_difference_bounded m differences) as bounded_last.
  set (factor := exp (t ^ 2 * (c m - - c m) ^ 2 / 8)).
  transitivity
    (process step m (fun s => factor * exp (t * martingale_total X s))).
  - cbn [process bind point expect martingale_total].
    apply expect_mono; try boundedness. intros past.
    destruct (differences m past (le_n _)) as [centred small].
    rewrite (expect_ext _ _ (fun z => exp (t * martingale_total X past)
                           * exp (t * (X m past z - step m past (X m past)))))
      by (intros; rewrite <- exp_plus, centred; f_equal; ring).
    rewrite expect_scale, Rmult_comm by boundedness.
    apply Rmult_le_compat_r; [apply exp_nonneg |].
    apply hoeffding_lemma; [| easy]. intros z. apply Rabs_le_iff, small.
  - rewrite expect_scale by boundedness.
    etransitivity; [apply Rmult_le_compat_l, IH, earlier; apply exp_nonneg |].
    unfold factor. rewrite <- exp_plus. apply exp_le. cbn [sum_squares]. lra.
Qed.
End Martingale.

Theorem azuma {Z} (step : forall k, sample Z k -> law Z) X m c epsilon :
  martingale_differences step X c m -> 0 <= epsilon -> 0 < sum_squares c m ->
  Pr (process step m) (fun s => martingale_total X s >= epsilon)
  <= exp (- epsilon ^ 2 / (2 * sum_squares c m)).
Proof.
  intros differences nonneg positive.
  rewrite (subgaussian_tail _ _ (4 * sum_squares c m)); try lra.
  - apply exp_le. right. field. lra.
  - now apply (martingale_total_bounded step X c).
  - intros t. now apply martingale_mgf_le.
Qed.

(** For the lower tail. *)
Lemma martingale_differences_opp {Z} (step : forall k, sample Z k -> law Z)
    X c m :
  martingale_differences step X c m ->
  martingale_differences step (fun k past z => - X k past z) c m.
Proof.
  intros differences k past within.
  destruct (differences k past within) as [centred small]. split.
  - rewrite expect_opp; [change (- step k past (X k past) = 0); lra |].
    exists (c k). intros z. apply Rabs_le_iff, small.
  - intros z. now rewrite Rabs_Ropp.
Qed.

Lemma martingale_total_opp {Z} (X : forall k, sample Z k -> Z -> R) {m}
    (s : sample Z m) :
  martingale_total (fun k past z => - X k past z) s = - martingale_total X s.
Proof. induction s; cbn; lra. Qed.
