(** * The empirical Bernstein bound

    Write [w] for [sqrt (2 ln (2/delta) / m)] and [sigma] for the true standard
    deviation. Suppose that the claim fails although Bernstein's inequality
    holds. Then the sample mean is close to the fixed number [mu - 7 w^2/6],
    and the sample variance is small. So the mean square distance to that fixed
    number is far below [sigma^2], which Chernoff's bound makes rare. *)

From Symbounds Require Export Markov Bennett Hoeffding.

Lemma Pr_mean_le_square {Z} (D : law Z) Y m rho sigma :
  in_range Y 0 1 -> 1 <= INR m -> 0 < rho <= sigma -> sigma ^ 2 <= D Y ->
  Pr (iid D m) (fun s => mean Y s <= rho ^ 2)
  <= exp (- (INR m * (sigma - rho) ^ 2)).
Proof.
  intros range size order large.
  rewrite (Pr_mean_le D Y m range size (ln (sigma / rho)))
    by (apply ln_div_nonneg; lra).
  apply exp_le, Ropp_le_contravar, Rmult_le_compat_l; [lra |].
  assert (ratio : 0 < sigma / rho) by (apply Rdiv_lt_0_compat; lra).
  pose proof (ln_below_tangent _ (coin_mgf_positive (ln (sigma / rho)) _
                            (expect_between _ D Y 0 1 range))) as outer.
  unfold rate. unfold coin_mgf at 2 in outer.
  rewrite exp_Ropp, exp_ln in outer by easy.
  replace (/ (sigma / rho)) with (rho / sigma) in outer by (field; lra).
  assert (rho / sigma <= 1) by (apply div_le_iff; lra).
  assert (ln (sigma / rho) * rho ^ 2 <= (sigma / rho - 1) * rho ^ 2).
  { apply Rmult_le_compat_r; auto using pow2_ge_0, ln_below_tangent. }
  assert (sigma ^ 2 * (1 - rho / sigma) <= D Y * (1 - rho / sigma)) by nra.
  replace ((sigma - rho) ^ 2)
    with (sigma ^ 2 * (1 - rho / sigma) - (sigma / rho - 1) * rho ^ 2)
      by (field; lra).
  lra.
Qed.

Lemma sample_variance_nonneg {Z} (X : Z -> R) {m} (s : sample Z m) :
  0 <= sample_variance X s.
Proof.
  apply Rmult_le_pos; auto using total_nonneg, pow2_ge_0, inv_INR_nonneg.
Qed.

Lemma mean_square_distance {Z} (X : Z -> R) c {m} (s : sample Z m) :
  1 <= INR m ->
  mean (fun z => (X z - c) ^ 2) s = sample_variance X s + (mean X s - c) ^ 2.
Proof.
  intros size. unfold sample_variance. remember (mean X s) as a eqn:average.
  unfold mean in *.
  rewrite (total_ext _ (fun z =>
    (X z - a) ^ 2 + (2 * (a - c) * X z + (c ^ 2 - a ^ 2)))) by (intros; ring).
  rewrite total_add, total_add, total_scale, total_const.
  replace (total X s) with (INR m * a) by (rewrite average; field; lra). field.
  lra.
Qed.

Section EmpiricalBernstein.
Context {Z : Type} (D : law Z) (X : Z -> R) (m : nat) (w sigma : R).
Hypotheses (range : in_range X 0 1) (size : 1 <= INR m) (positive : 0 < w).
Hypotheses (nonneg : 0 <= sigma).
Hypothesis variance : sigma ^ 2 = D (fun z => (X z - D X) ^ 2).

(** Bernstein's inequality at a variance bound that is never 0. *)
Lemma mean_rarely_low :
  Pr (iid D m) (fun s => D X - mean X s >= sigma * w + 5 * w ^ 2 / 12)
  <= exp (- (INR m * (w ^ 2 / 2))).
Proof.
  set (epsilon := sigma * w + 5 * w ^ 2 / 12).
  set (v := (sigma + 5 * w / 12) * (sigma + w / 12)).
  pose proof (expect_between _ D X 0 1 range).
  transitivity (Pr (iid D m) (fun s =>
    mean (fun z => - X z) s - D (fun z => - X z) >= epsilon)).
  { apply Pr_mono. intros s. rewrite mean_opp, expect_opp by boundedness. lra. }
  rewrite (bernstein D _ m 1 v); try (unfold v, epsilon; nra).
  - apply exp_le. right. unfold v, epsilon. field. nra.
  - split; [boundedness |]. intros z. rewrite expect_opp by boundedness.
    specialize (range z). lra.
  - unfold variance_at_most. rewrite expect_opp by boundedness.
    rewrite (expect_ext D _ (fun z => (X z - D X) ^ 2)) by (intros; ring).
    unfold v. nra.
Qed.

Lemma deviation_le_half : sigma <= 1 / 2.
Proof.
  assert (small : D (fun z => (X z - 1 / 2) ^ 2) <= 1 / 4).
  { apply expect_le; [boundedness |]. intros z. specialize (range z). nra. }
  rewrite expect_square_distance in small by boundedness.
  pose proof (pow2_ge_0 (D X - 1 / 2)). nra.
Qed.

Lemma spread_rarely_low :
  Pr (iid D m) (fun s => w * sqrt (sample_variance X s) + 7 * w ^ 2 / 6
                         < D X - mean X s < sigma * w + 5 * w ^ 2 / 12)
  <= exp (- (INR m * (w ^ 2 / 2))).
Proof.
  set (c := D X - 7 * w ^ 2 / 6). set (r := sigma - 3 * w / 4).
  pose proof (expect_between _ D X 0 1 range). pose proof deviation_le_half.
  destruct (classic (0 <= c /\ 0 < r)) as [[inside room] | impossible].
  2: { rewrite Pr_impossible; [apply exp_nonneg |]. intros s between.
       pose proof (sqrt_pos (sample_variance X s)).
       pose proof (mean_between X 0 1 s size range).
       apply impossible. unfold c, r. split; nra. }
  assert (small : r * w <= 1 / 12).
  { pose proof (pow2_ge_0 (w - 1 / 3)). unfold r. nra. }
  set (rho := r * (1 + w ^ 2 / 2)).
  assert (gap : 17 * w / 24 <= sigma - rho) by (unfold rho, r in *; nra).
  transitivity (Pr (iid D m) (fun s =>
    mean (fun z => (X z - c) ^ 2) s <= rho ^ 2)).
  - apply Pr_mono. intros s between. rewrite mean_square_distance by easy.
    rewrite <- (pow2_sqrt (sample_variance X s))
      by apply sample_variance_nonneg.
    pose proof (sqrt_pos (sample_variance X s)).
    assert (sqrt (sample_variance X s) ^ 2 <= r ^ 2)
      by (apply pow_incr; unfold r; nra).
    assert ((c - mean X s) ^ 2 <= (r * w) ^ 2)
      by (apply pow_incr; unfold c, r; nra).
    pose proof (pow2_ge_0 (r * w ^ 2)). unfold rho. lra.
  - rewrite (Pr_mean_le_square D _ m rho sigma); try easy.
    + apply exp_le, Ropp_le_contravar, Rmult_le_compat_l; nra.
    + intros z. specialize (range z). assert (c <= 1) by (unfold c; nra).
      split; [apply pow2_ge_0 | nra].
    + split; [unfold rho; nra | lra].
    + rewrite expect_square_distance by boundedness.
      pose proof (pow2_ge_0 (D X - c)). lra.
Qed.
End EmpiricalBernstein.

Theorem empirical_bernstein {Z} (D : law Z) X m delta :
  in_range X 0 1 -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s =>
    D X <= mean X s + sqrt (2 * sample_variance X s * ln (2 / delta) / INR m)
           + 7 * ln (2 / delta) / (3 * INR m)).
Proof.
  intros range size positive small.
  assert (level : 0 < 2 * ln (2 / delta) / INR m).
  { apply Rdiv_lt_0_compat; [| lra]. rewrite ln_div by lra.
    pose proof (ln_increasing delta 2). lra. }
  set (w := sqrt (2 * ln (2 / delta) / INR m)).
  assert (square : w ^ 2 = 2 * ln (2 / delta) / INR m)
    by (apply pow2_sqrt; lra).
  assert (0 < w) by now apply sqrt_lt_R0.
  assert (half : exp (- (INR m * (w ^ 2 / 2))) = delta / 2).
  { rewrite <- (exp_ln (delta / 2)), square, !ln_div by lra. f_equal. field.
    lra. }
  set (sigma := sqrt (D (fun z => (X z - D X) ^ 2))).
  assert (variance : sigma ^ 2 = D (fun z => (X z - D X) ^ 2)).
  { apply pow2_sqrt, le_expect; [boundedness | intros; apply pow2_ge_0]. }
  assert (0 <= sigma) by apply sqrt_pos.
  eapply with_confidence_of_tail.
  - rewrite Pr_or_le. replace delta with (delta / 2 + delta / 2) by lra.
    rewrite <- half. apply Rplus_le_compat.
    + now apply (mean_rarely_low D X m w sigma).
    + now apply (spread_rarely_low D X m w sigma).
  - intros s neither. cbv beta in neither.
    replace (2 * sample_variance X s * ln (2 / delta) / INR m)
      with (2 * ln (2 / delta) / INR m * sample_variance X s) by lra.
    rewrite sqrt_mult_alt by lra. fold w.
    replace (7 * ln (2 / delta) / (3 * INR m)) with (7 * w ^ 2 / 6)
      by (rewrite square; field; lra).
    lra.
Qed.
