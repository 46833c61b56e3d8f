(** * Examples for the hypotheses on tails

    A constant has no spread, so it meets each of them with its own value as the
    centre. The exception is a Gaussian square, which must be 1. Richer examples
    are in KnownValuesTails.v. *)

From Symbounds Require Export UnboundedMeans.

Lemma count_of_unit N : 1 <= N -> count_at_most unit N.
Proof. exists (tt :: nil). split; [easy | intros []; now left]. Qed.

Lemma first_outcome {Z} N : 1 <= INR N -> outcomes_below (fun _ : Z => O) N.
Proof. now intros ?%(INR_le 1) z. Qed.

Lemma unit_gaussian_square {Z} (D : law Z) X :
  (forall z, X z ^ 2 = 1) -> gaussian_square D X.
Proof.
  intros unit t small. apply mean_at_most_const. intros z.
  rewrite unit, Rmult_1_r, <- (Ropp_involutive t), exp_Ropp at 1.
  apply Rinv_le_contravar; [apply sqrt_lt_R0; lra |].
  apply sqrt_le; [apply exp_nonneg |]. cbn. rewrite Rmult_1_r, <- exp_plus.
  rewrite <- exp_ineq1_le. lra.
Qed.

Section Constants.
Context {Z : Type} (D : law Z) (c centre : R).
Hypothesis centred : c = centre.

Lemma constant_moments v : 0 <= v -> mean_and_variance D (fun _ => c) centre v.
Proof. intros ? u. apply mean_at_most_const. rewrite centred. intros. lra. Qed.

Lemma constant_log_mgf t psi :
  0 <= psi -> log_mgf_at_most D (fun _ => c) centre t psi.
Proof. intros. apply mean_at_most_const. intros. apply exp_le. nra. Qed.

Lemma constant_subgaussian sigma : subgaussian D (fun _ => c) centre sigma.
Proof.
  intros t. apply constant_log_mgf. pose proof (pow2_ge_0 (t * sigma)). lra.
Qed.

Lemma constant_subgamma v b : 0 <= v -> subgamma D (fun _ => c) centre v b.
Proof. intros ? t ? ?. apply constant_log_mgf, div_nonneg; nra. Qed.

Lemma constant_bernstein_moments v b :
  0 <= v -> 0 <= b -> bernstein_moments D (fun _ => c) centre v b.
Proof.
  intros ? ? k ?. apply mean_at_most_const. intros _.
  rewrite Rmax_left, pow_i by (lra || lia).
  apply div_nonneg; [auto using Rmult_le_pos, pos_INR, pow_le | lra].
Qed.
End Constants.

Lemma no_events {Z I} (D : law Z) p :
  0 <= p -> rare_events D (fun (_ : I) _ => False) p.
Proof. intros ? i. rewrite Pr_impossible; auto. Qed.

Lemma one_point_rows {Z I} {V : inner_product_space} (row : Z -> V) v D :
  gaussian_rows row (fun _ : I => v) D.
Proof.
  intros i j apart. exfalso. unfold vector_distance, norm in apart.
  rewrite inner_linear in apart. replace (_ + _) with 0 in apart by ring.
  rewrite sqrt_0 in apart. lra.
Qed.

Lemma constant_supermartingale {Z} step c mu m : c = mu -> 0 <= mu ->
  nonnegative_supermartingale (fun k (_ : sample Z k) => c) step mu m.
Proof.
  intros -> ?. repeat split; [easy |]. intros. apply mean_at_most_const.
  now right.
Qed.

Lemma zero_differences {Z} (step : forall k, sample Z k -> law Z) b m :
  0 <= b -> differences_at_most step (fun _ _ _ => 0) b m.
Proof.
  intros ? k past _. unfold at_most_above_mean. rewrite expect_const.
  repeat split; [apply bounded_const | intros; lra].
Qed.

Lemma zero_widths {Z} (step : forall k, sample Z k -> law Z) c m :
  0 <= c -> predictable_widths step (fun _ _ _ => 0) (fun _ => c) m.
Proof.
  intros ? k past _. split; [apply expect_const |]. exists 0. intros z. lra.
Qed.
