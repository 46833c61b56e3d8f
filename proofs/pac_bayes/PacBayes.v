(** * PAC-Bayes bounds

    Take a function g of the risk and the empirical risk whose mean over the
    sample is at most K for each hypothesis. By Fubini and Markov, with
    confidence 1 - delta its mean under the prior is at most K / delta. If g
    dominates exp (m * rate c), the change of measure and Jensen's inequality
    then give, for every posterior Q,

      m * rate c (empirical risk of Q) (risk of Q) <= KL + ln (K / delta).

    Catoni's bound is this for one c, with K = 1. McAllester's takes all
    c <= 4 at once, with K = 2 sqrt m. The kl bound takes all c, as the limit
    of c <= n, which is where it needs probability to be continuous. For both
    sides at once, g is the exponential of the squared gap. *)

From Symbounds Require Export Chernoff PacBayesMoment Posteriors.

Lemma lipschitz_on_square_bounded {X} g (p q : X -> R) :
  lipschitz_on_square g -> in_range p 0 1 -> in_range q 0 1 ->
  bounded (fun x => g (p x) (q x)).
Proof.
  intros [L lipschitz] p_range q_range.
  apply (in_range_bounded _ (g 0 0 - 2 * Rabs L) (g 0 0 + 2 * Rabs L)).
  intros x. specialize (p_range x). specialize (q_range x).
  assert (zero : 0 <= 0 <= 1) by lra.
  generalize (lipschitz _ _ _ _ p_range q_range zero zero).
  generalize (lipschitz _ _ _ _ zero zero p_range q_range).
  rewrite !(Rabs_minus_sym 0), !Rminus_0_r.
  rewrite (Rabs_pos_eq (p x)), (Rabs_pos_eq (q x)) by easy. split_Rabs; nra.
Qed.

Section Method.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) (P : law I) (m : nat).
Hypotheses (range : class_in_range F 0 1) (size : 1 <= INR m).

Let risk_range i : 0 <= D (F i) <= 1 := expect_between _ D _ 0 1 (range i).
Let mean_range i (s : sample Z m) : 0 <= mean (F i) s <= 1 :=
  mean_between _ 0 1 s size (range i).

Lemma bounded_statistic {X} g (i : X -> I) (s : X -> sample Z m) :
  lipschitz_on_square g ->
  bounded (fun x => g (D (F (i x))) (mean (F (i x)) (s x))).
Proof. intros. now apply lipschitz_on_square_bounded. Qed.

Lemma Pr_prior_mean_large g K delta :
  prior_swappable D F P m -> lipschitz_on_square g ->
  (forall p q, 0 <= p <= 1 -> 0 <= q <= 1 -> 0 <= g p q) ->
  (forall i, iid D m (fun s => g (D (F i)) (mean (F i) s)) <= K) ->
  0 < K -> 0 < delta ->
  Pr (iid D m) (fun s => K / delta < prior_mean D F P m g s) <= delta.
Proof.
  intros fubini lipschitz nonneg moment ? ?.
  assert (positive : 0 < K / delta) by now apply Rdiv_lt_0_compat.
  assert (bounded_mean : bounded (prior_mean D F P m g)).
  { now apply (bounded_expect (fun _ => P)), bounded_class_of_pairs,
      bounded_statistic. }
  rewrite (Pr_le_expect _ _ (fun s => prior_mean D F P m g s / (K / delta))).
  - rewrite expect_div, (fubini g) by easy. apply div_le_iff; [easy |].
    replace (delta * (K / delta)) with K by (field; lra).
    apply expect_le; [| easy].
    now apply (bounded_expect (fun _ => iid D m)), bounded_class_of_pairs,
      bounded_statistic.
  - boundedness.
  - intros s. apply div_nonneg; [| easy].
    apply le_expect; [now apply bounded_statistic | auto].
  - intros s large. apply le_div_iff; lra.
Qed.

Lemma posterior_rate_le g K c s (Q : posterior P) :
  lipschitz_on_square g -> 0 <= c -> 0 < K ->
  (forall p q, 0 <= p <= 1 -> 0 <= q <= 1 ->
     exp (INR m * rate c q p) <= g p q) ->
  prior_mean D F P m g s <= K ->
  rate c (posterior_emp_risk F Q s) (posterior_risk D F Q)
  <= (divergence Q + ln K) / INR m.
Proof.
  intros lipschitz nonneg positive dominates small.
  assert (rates : bounded (fun i => rate c (mean (F i) s) (D (F i))))
    by now apply bounded_rate.
  unfold posterior_emp_risk, posterior_risk. rewrite rate_expect_le by easy.
  apply le_div_iff; [lra |]. rewrite Rmult_comm, <- expect_scale by easy.
  apply change_of_measure; [boundedness | easy |]. rewrite <- small.
  apply expect_mono; [boundedness | now apply bounded_statistic | auto].
Qed.

Lemma Pr_envelope_large top delta :
  prior_swappable D F P m -> 0 <= top -> 0 < delta ->
  Pr (iid D m) (fun s =>
    2 * sqrt (INR m) / delta < prior_mean D F P m (envelope m top) s) <= delta.
Proof.
  intros. pose proof (sqrt_lt_R0 (INR m)).
  apply Pr_prior_mean_large; try routine.
  - now apply envelope_lipschitz_on_square.
  - intros. now apply envelope_range.
  - intros i. now apply expect_envelope_le.
Qed.

Lemma posterior_rate_le_envelope top delta c s (Q : posterior P) :
  0 <= c <= top -> 0 < delta ->
  prior_mean D F P m (envelope m top) s <= 2 * sqrt (INR m) / delta ->
  rate c (posterior_emp_risk F Q s) (posterior_risk D F Q)
  <= (divergence Q + ln (2 * sqrt (INR m) / delta)) / INR m.
Proof.
  intros c_range positive. pose proof (sqrt_lt_R0 (INR m)).
  apply posterior_rate_le.
  - apply envelope_lipschitz_on_square. lra.
  - easy.
  - apply Rdiv_lt_0_compat; lra.
  - intros. now apply le_envelope.
Qed.

Lemma prior_mean_envelope_mono top top' s :
  0 <= top <= top' ->
  prior_mean D F P m (envelope m top) s
  <= prior_mean D F P m (envelope m top') s.
Proof.
  intros larger. apply expect_mono;
    try (apply bounded_statistic, envelope_lipschitz_on_square; lra).
  intros i. apply envelope_le; [easy |]. intros c c_range.
  apply le_envelope; [lra | apply mean_range | easy].
Qed.

Lemma Pr_exp_square_large delta :
  prior_swappable D F P m -> 0 < delta ->
  Pr (iid D m) (fun s =>
    2 * sqrt (INR m) / delta < prior_mean D F P m (exp_square m) s) <= delta.
Proof.
  intros. pose proof (sqrt_lt_R0 (INR m)).
  apply Pr_prior_mean_large; try routine.
  - apply exp_square_lipschitz_on_square.
  - intros. apply exp_nonneg.
  - intros i. now apply expect_exp_square_le.
Qed.

Lemma posterior_gap_le delta s (Q : posterior P) :
  0 < delta ->
  prior_mean D F P m (exp_square m) s <= 2 * sqrt (INR m) / delta ->
  Rabs (posterior_risk D F Q - posterior_emp_risk F Q s)
  <= sqrt ((divergence Q + ln (2 * sqrt (INR m) / delta)) / (2 * INR m)).
Proof.
  intros positive typical. pose proof (sqrt_lt_R0 (INR m)).
  set (gap := _ - posterior_emp_risk F Q s).
  rewrite <- sqrt_Rsqr_abs. apply sqrt_le_1_alt, le_div_iff; [lra |].
  pose proof (in_range_bounded _ 0 1 risk_range).
  pose proof (in_range_bounded _ 0 1 (fun i => mean_range i s)).
  (* The tangent to the square, at the gap of Q. *)
  set (tangent i :=
    4 * INR m * gap * (D (F i) - mean (F i) s) + - (2 * INR m * gap ^ 2)).
  transitivity (Q tangent).
  { unfold tangent. rewrite expect_affine, expect_sub by boundedness.
    unfold gap, posterior_risk, posterior_emp_risk, Rsqr. lra. }
  apply change_of_measure; [unfold tangent; boundedness | |].
  { apply Rdiv_lt_0_compat; lra. }
  rewrite <- typical. apply expect_mono; [unfold tangent; boundedness | |].
  { apply bounded_statistic, exp_square_lipschitz_on_square. }
  intros i. apply exp_le. unfold tangent.
  pose proof (pow2_ge_0 (D (F i) - mean (F i) s - gap)). nra.
Qed.
End Method.

Theorem pac_bayes_kl {Z I} (D : law Z) (F : I -> Z -> R) (P : law I) m delta :
  inhabited I -> class_in_range F 0 1 ->
  prior_swappable D F P m -> prior_continuous D F P m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s => forall Q : posterior P,
    posterior_risk D F Q
    <= kl_inverse (posterior_emp_risk F Q s)
         ((divergence Q + ln (2 * sqrt (INR m) / delta)) / INR m)).
Proof.
  intros _ range fubini continuous size positive _.
  eapply with_confidence_of_tail.
  - apply (continuous (fun n => envelope m (INR n)) (2 * sqrt (INR m) / delta));
      intros n; pose proof (pos_INR n).
    + now apply envelope_lipschitz_on_square.
    + intros s. rewrite S_INR. apply prior_mean_envelope_mono; routine.
    + now apply Pr_envelope_large.
  - intros s typical Q. apply le_kl_inverse_of_rates.
    + now apply posterior_emp_risk_range.
    + now apply posterior_risk_range.
    + intros c nonneg. destruct (INR_unbounded c) as [n large].
      apply posterior_rate_le_envelope with (INR n); try routine.
      apply Rnot_lt_le. eauto.
Qed.

Theorem mcallester {Z I} (D : law Z) (F : I -> Z -> R) (P : law I) m delta :
  inhabited I -> class_in_range F 0 1 -> prior_swappable D F P m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s => forall Q : posterior P,
    posterior_risk D F Q
    <= posterior_emp_risk F Q s
       + sqrt ((divergence Q + ln (2 * sqrt (INR m) / delta)) / (2 * INR m))).
Proof.
  intros _ range fubini size positive _. eapply with_confidence_of_tail.
  - apply (Pr_envelope_large D F P m range size 4); routine.
  - intros s typical%Rnot_lt_le Q. set (budget := divergence Q + _).
    replace (budget / (2 * INR m)) with (budget / INR m / 2) by (field; lra).
    pose proof (posterior_risk_range F Q range D).
    pose proof (posterior_emp_risk_range F Q range s size).
    apply le_sqrt_of_rate; [easy |]. intros above.
    apply posterior_rate_le_envelope with 4; routine.
Qed.

Theorem mcallester_two_sided {Z I} (D : law Z) (F : I -> Z -> R) (P : law I)
    m delta :
  inhabited I -> class_in_range F 0 1 -> prior_swappable D F P m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s => forall Q : posterior P,
    Rabs (posterior_risk D F Q - posterior_emp_risk F Q s)
    <= sqrt ((divergence Q + ln (2 * sqrt (INR m) / delta)) / (2 * INR m))).
Proof.
  intros _ range fubini size positive _. eapply with_confidence_of_tail.
  - now apply (Pr_exp_square_large D F P m range size delta).
  - intros s typical%Rnot_lt_le Q. now apply posterior_gap_le.
Qed.

Lemma le_catoni_of_rate C q p t :
  0 < C -> 0 <= p <= 1 -> rate C q p <= t ->
  p <= (1 - exp (- C * q - t)) / (1 - exp (- C)).
Proof.
  intros positive range small.
  assert (exp (- C) < 1) by (rewrite <- exp_0; apply exp_increasing; lra).
  enough (exp (- C * q - t) <= coin_mgf C p)
    by (unfold coin_mgf in *; apply le_div_iff; lra).
  rewrite <- (exp_ln (coin_mgf C p)) by now apply coin_mgf_positive.
  apply exp_le. unfold rate in small. lra.
Qed.

Theorem catoni {Z I} (D : law Z) (F : I -> Z -> R) (P : law I) m C delta :
  inhabited I -> class_in_range F 0 1 -> prior_swappable D F P m ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < C ->
  with_confidence (iid D m) delta (fun s => forall Q : posterior P,
    posterior_risk D F Q
    <= (1 - exp (- C * posterior_emp_risk F Q s
                 - (divergence Q + ln (1 / delta)) / INR m))
       / (1 - exp (- C))).
Proof.
  intros _ range fubini size positive _ C_positive.
  set (g p q := exp (INR m * rate C q p)).
  assert (lipschitz : lipschitz_on_square g)
    by (apply exp_rate_lipschitz_on_square; lra).
  eapply with_confidence_of_tail.
  - apply (Pr_prior_mean_large D F P m range size g 1); try routine.
    + intros. apply exp_nonneg.
    + intros i. now apply expect_exp_rate_le.
  - intros s typical%Rnot_lt_le Q.
    apply le_catoni_of_rate; [easy | now apply posterior_risk_range |].
    apply posterior_rate_le with g; try routine.
    + apply Rdiv_lt_0_compat; lra.
    + intros. apply Rle_refl.
Qed.
