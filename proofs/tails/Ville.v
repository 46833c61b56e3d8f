(** * Ville's inequality, and bounds that hold at all times

    Freeze a non-negative supermartingale when it first reaches a level. Its
    mean is still at most its start, and Markov's inequality applies.

    If [psi] bounds the logarithm of each conditional moment generating
    function, then [exp (t S_k - sum psi)] is such a supermartingale. Three
    choices of [psi] give the maximal form of Azuma's inequality, a line that a
    sub-Gaussian walk stays under, and Freedman's inequality. *)

From Symbounds Require Export ChernoffMethod Bennett.

Section Ville.
Context {Z : Type} (step : forall k, sample Z k -> law Z).
Context (M : forall k, sample Z k -> R).

Lemma at_time_end k {m} (s : sample Z m) :
  (m <= k)%nat -> at_time M k s = M m s.
Proof.
  destruct s as [| j z past]; [easy |]. cbn.
  destruct (Nat.leb_spec k j); [lia | easy].
Qed.

Lemma at_time_le_maximum k {m} (s : sample Z m) :
  at_time M k s <= running_maximum M s.
Proof.
  induction s as [| j z past IH]; cbn; [lra |].
  destruct (Nat.leb k j); [rewrite IH; apply Rmax_r | apply Rmax_l].
Qed.

Lemma maximum_at_time {m} (s : sample Z m) :
  exists k, (k <= m)%nat /\ running_maximum M s = at_time M k s.
Proof.
  induction s as [| j z past (k & early & IH)]; [now exists O |].
  cbn [running_maximum]. apply Rmax_case.
  - exists (S j). now rewrite at_time_end.
  - exists k. cbn. rewrite (proj2 (Nat.leb_le k j)); auto.
Qed.

Let frozen a {m} (s : sample Z m) :=
  if Rle_dec a (running_maximum M s) then a else M m s.

Let mean_frozen a m :
  (forall k past, (k < m)%nat ->
     mean_at_most (step k past) (fun z => M (S k) (z ::: past)) (M k past)) ->
  mean_at_most (process step m) (fun s => frozen a s) (M 0 no_points).
Proof.
  induction m as [| m IH]; intros falls.
  { apply mean_at_most_point. unfold frozen. destruct Rle_dec; cbn in *; lra. }
  eapply mean_at_most_bind; [| apply IH; auto]. intros past.
  apply mean_at_most_image. unfold frozen. cbn [running_maximum].
  destruct (Rle_dec a (running_maximum M past)) as [before | not_yet].
  - apply mean_at_most_const. intros z.
    destruct Rle_dec as [| []]; [lra | now rewrite <- Rmax_r].
  - apply (mean_at_most_mono _ _ _ (falls m past (le_n _))); [| lra]. intros z.
    destruct Rle_dec as [[? | ?]%Rmax_Rle |]; lra.
Qed.

Theorem ville m mu epsilon :
  nonnegative_supermartingale M step mu m -> 0 <= mu -> 0 < epsilon ->
  Pr (process step m) (fun s => running_maximum M s >= epsilon) <= mu / epsilon.
Proof.
  intros (<- & nonneg & falls) _ positive.
  apply (Pr_le_mean _ _ _ (mean_frozen epsilon m falls)); [| easy |]; intros s;
    unfold frozen; destruct Rle_dec; (lra || easy).
Qed.
End Ville.

Section Sums.
Context {Z : Type} (step : forall k, sample Z k -> law Z).
Context (X : forall k, sample Z k -> Z -> R) (m : nat).

Lemma Pr_crossing_le (psi : forall k, sample Z k -> R) t a (A : _ -> Prop) :
  (forall k past, (k < m)%nat ->
     log_mgf_at_most (step k past) (X k past) 0 t (psi k past)) ->
  (forall s : sample Z m, A s -> exists k,
     a <= t * partial_sum X k s - partial_sum (fun j past _ => psi j past) k s)
  -> Pr (process step m) A <= exp (- a).
Proof.
  intros mgf crosses. set (cost j past (_ : Z) := psi j past) in *.
  set (M k (s : sample Z k) :=
         exp (t * martingale_total X s - martingale_total cost s)).
  rewrite exp_Ropp, <- (Rmult_1_l (/ _)).
  etransitivity; [| apply (ville step M m 1 _); [| lra | apply exp_pos]].
  - apply Pr_mono. intros s [k high%exp_le]%crosses. apply Rle_ge.
    rewrite high, <- (at_time_le_maximum M k). right. clear. unfold partial_sum.
    induction s as [| j z past IH]; [easy |]. cbn. now destruct (Nat.leb k j).
  - split; [| split; [intros; apply exp_nonneg |]].
    { unfold M. cbn. rewrite <- exp_0. f_equal. ring. }
    intros k past inside.
    apply (mean_exp_shift _ (t * martingale_total X past
      - martingale_total cost past - psi k past) _ _ (mgf k past inside));
      intros; unfold cost; cbn; lra.
Qed.

Lemma partial_sum_constants (c : nat -> R) k (s : sample Z m) :
  partial_sum (fun j _ _ => c j) k s = sum_below (Nat.min k m) c.
Proof.
  unfold partial_sum. induction s as [| j z past IH].
  { now rewrite Nat.min_0_r. }
  cbn [at_time]. destruct (Nat.leb_spec k j).
  - now rewrite IH, !Nat.min_l by lia.
  - rewrite Nat.min_r by lia. cbn. f_equal.
    now rewrite at_time_end, Nat.min_r in IH by lia.
Qed.

Theorem azuma_maximal c epsilon :
  predictable_widths step X c m -> 0 <= epsilon -> 0 < sum_squares c m ->
  Pr (process step m) (fun s => largest_partial_sum X s >= epsilon)
  <= exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof.
  intros widths nonneg positive. set (t := 4 * epsilon / sum_squares c m).
  assert (0 <= t) by (apply div_nonneg; lra).
  rewrite (Pr_crossing_le (fun k _ => t ^ 2 * c k ^ 2 / 8) t
             (t * epsilon - t ^ 2 * sum_squares c m / 8)).
  - apply exp_le. right. unfold t. field. lra.
  - intros k past (centred & a & range)%(widths k past).
    apply (bounded_subgaussian (step k past)) in range.
    apply (mean_exp_shift _ 0 _ _ (range t));
      intros; rewrite ?centred; lra.
  - intros s. unfold largest_partial_sum.
    destruct (maximum_at_time (@martingale_total Z X) s) as (k & early & ->).
    intros high. exists k. rewrite partial_sum_constants, Nat.min_l by easy.
    enough (sum_below k (fun j => t ^ 2 * c j ^ 2 / 8)
            <= t ^ 2 * sum_squares c m / 8) by (unfold partial_sum; nra).
    clearbody t. clear - early. induction early as [| n _ IH].
    + induction k; cbn [sum_below sum_squares]; lra.
    + pose proof (pow2_ge_0 (t * c n)). cbn [sum_squares]. lra.
Qed.

Theorem azuma_intervals c epsilon :
  predictable_widths step X c m -> 0 <= epsilon -> 0 < sum_squares c m ->
  Pr (process step m) (fun s => martingale_total X s >= epsilon)
  <= exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof.
  intros. rewrite <- azuma_maximal by easy. apply Pr_mono. intros s high%Rge_le.
  apply Rle_ge. unfold largest_partial_sum.
  now rewrite <- (at_time_le_maximum _ m), at_time_end.
Qed.

Theorem subgaussian_anytime sigma C delta :
  subgaussian_differences step X sigma m ->
  0 < sigma -> 0 < C -> 0 < delta -> delta < 1 ->
  with_confidence (process step m) delta (fun s => forall k,
    partial_sum X k s <= C * sigma ^ 2 * INR k / 2 + ln (1 / delta) / C).
Proof.
  intros light _ positive level _. apply with_confidence_iff.
  etransitivity; [| right; now apply exp_opp_ln_inverse].
  apply (Pr_crossing_le (fun _ _ => C ^ 2 * sigma ^ 2 / 2) C).
  - intros k past inside. now apply light.
  - intros s [k high%Rnot_le_lt]%not_all_ex_not. exists k.
    rewrite partial_sum_constants, sum_below_const.
    pose proof (le_INR _ _ (Nat.le_min_l k m)).
    pose proof (pow2_ge_0 (C * sigma)).
    assert (over : ln (1 / delta) / C
                   < partial_sum X k s - C * sigma ^ 2 * INR k / 2) by lra.
    apply div_lt_iff in over; nra.
Qed.

(** For any fixed [t >= 0]. *)
Lemma Pr_bennett_crossing b t a (A : sample Z m -> Prop) :
  differences_at_most step X b m -> 0 < b -> 0 <= t ->
  (forall s, A s -> exists k,
     a <= t * partial_sum X k s
          - (exp (t * b) - 1 - t * b) / b ^ 2 * variance_sum step X k s) ->
  Pr (process step m) A <= exp (- a).
Proof.
  intros differences positive nonneg. set (c := _ / b ^ 2). intros crosses.
  set (v k past := step k past (fun z => X k past z ^ 2)).
  apply (Pr_crossing_le (fun k past => c * v k past) t).
  - intros k past [centred above]%(differences k past).
    pose proof (proj1 above). apply mean_at_most_bounded; [boundedness |].
    pose proof (bennett_mgf_le _ _ b (v k past) t above) as mgf.
    rewrite centred in mgf. apply mgf; try easy.
    right. apply expect_ext. intros z. rewrite centred. ring.
  - intros s [k high]%crosses. exists k. rewrite high. right. f_equal.
    assert (totals : forall n (s : sample Z n),
      c * martingale_total (fun j past _ => v j past) s
      = martingale_total (fun j past _ => c * v j past) s).
    { clear. induction s; cbn; lra. }
    clear - totals. unfold variance_sum, partial_sum.
    induction s as [| j z past IH]; [apply (totals _ no_points) |].
    cbn [at_time]. destruct (Nat.leb k j); [easy | apply totals].
Qed.

Theorem freedman V b epsilon :
  differences_at_most step X b m -> 0 <= epsilon -> 0 < V -> 0 < b ->
  Pr (process step m) (fun s => exists k,
    variance_sum step X k s <= V /\ partial_sum X k s >= epsilon)
  <= exp (- (V / b ^ 2) * ((1 + b * epsilon / V) * ln (1 + b * epsilon / V)
                           - b * epsilon / V)).
Proof.
  intros differences ? ? ?. set (u := b * epsilon / V).
  set (t := ln (1 + u) / b). set (c := (exp (t * b) - 1 - t * b) / b ^ 2).
  assert (0 <= u) by (apply div_nonneg; nra).
  assert (0 <= t) by (apply div_nonneg; [apply ln_nonneg |]; lra).
  assert (0 <= c) by (pose proof (exp_ineq1_le (t * b)); apply div_nonneg; nra).
  rewrite (Pr_bennett_crossing b t (t * epsilon - c * V)); try easy.
  - apply exp_le. right. unfold c.
    replace (t * b) with (ln (1 + u)) by (unfold t; field; lra).
    rewrite exp_ln by lra. unfold t, u. field. lra.
  - intros s (k & calm & high). exists k. fold c. nra.
Qed.
End Sums.
