(** * The words of DefinitionsTails.v give the known values

    On bounded functions each notion of a mean is the usual one. A fair sign
    meets every hypothesis on a variable, with the right constants and no other
    mean, and a fair walk meets those on martingales. *)

From Symbounds Require Export Subgaussian ChiSquare WitnessTails.

Example two_booleans N : count_at_most bool N <-> 2 <= N.
Proof.
  split.
  - intros (l & few & all). rewrite <- few. apply (le_INR 2).
    generalize (all true) (all false).
    destruct l as [| a [| b l]]; cbn; intuition (congruence || lia).
  - exists (true :: false :: nil). split; [cbn; lra | intros [|]; cbn; auto].
Qed.

(** [f] need not be bounded. *)
Example mean_at_a_point {Z} (z : Z) f c :
  nonnegative f -> mean_at_most (point z) f c <-> f z <= c.
Proof.
  intros nonneg. split; [| apply mean_at_most_point].
  rewrite mean_at_most_truncations by easy. intros small.
  rewrite <- (small (f z)). apply Rmin_glb; lra.
Qed.

Lemma signed_mean_at_most_bounded {Z} (D : law Z) f c :
  bounded f -> signed_mean_at_most D f c <-> D f <= c.
Proof.
  intros bounded_f. split; intros small.
  - apply le_of_slack. intros eta [low cut]%small. apply cut; auto using Rmax_r.
  - intros eta slack. pose proof bounded_f as [M range]. exists (- M).
    apply mean_at_most_bounded in small; [| easy].
    apply (mean_at_most_mono _ _ _ small); [| lra].
    intros z. apply Rmax_lub; [apply range | lra].
Qed.

Example upper_mean_bounded {Z} (D : law Z) f :
  bounded f -> upper_mean D f = D f.
Proof.
  intros bounded_f. unfold upper_mean, inf. set (g (c : {c | _}) := - _).
  assert (own : signed_mean_at_most D f (D f))
    by (apply signed_mean_at_most_bounded; routine).
  enough (- D f <= sup g <= - D f) by lra.
  apply (sup_between g _ (exist _ _ own)). intros [c small].
  now apply Ropp_le_contravar, signed_mean_at_most_bounded.
Qed.

(** ** A fair sign *)

Lemma on_coin f c : mean_at_most coin f c <-> (f true + f false) / 2 <= c.
Proof.
  apply (mean_at_most_bounded coin). exists (Rabs (f true) + Rabs (f false)).
  intros [|]; split_Rabs; lra.
Qed.

Example sign_centred : mean_equals coin sign 0.
Proof. unfold mean_equals. cbn. lra. Qed.

Example sign_moments mu v :
  mean_and_variance coin sign mu v <-> mu = 0 /\ 1 <= v.
Proof.
  split; [intros moments | intros [-> ?] u; apply on_coin; cbn; lra].
  assert (line : forall u, 1 + 2 * mu * u <= v + mu ^ 2).
  { intros u. generalize (moments u). rewrite on_coin. cbn. lra. }
  destruct (Req_dec mu 0) as [-> | off]; [specialize (line 0); lra |].
  specialize (line ((v + mu ^ 2) / (2 * mu))).
  replace (2 * mu * _) with (v + mu ^ 2) in line by now field. lra.
Qed.

Example sign_subgaussian : subgaussian coin sign 0 1.
Proof.
  pose proof (bounded_subgaussian coin sign (-1) 1) as light.
  rewrite sign_centred in light. replace (_ / 2) with 1 in light by lra.
  apply light. intros [|]; cbn; lra.
Qed.

Example sign_not_lighter : ~ subgaussian coin sign 0 (1 / 2).
Proof.
  intros light. generalize (light 2). unfold log_mgf_at_most. rewrite on_coin.
  replace (2 * (sign true - 0)) with (1 / 2 + 3 / 2) by (cbn; lra).
  replace (2 ^ 2 * (1 / 2) ^ 2 / 2) with (1 / 2) by lra. rewrite exp_plus.
  generalize (exp_pos (2 * (sign false - 0))) (exp_pos (1 / 2))
             (exp_ineq1_le (3 / 2)). nra.
Qed.

Example sign_subexponential b : subexponential coin sign 0 1 b.
Proof. intros t _. apply sign_subgaussian. Qed.

Example sign_subgamma b : 0 <= b -> subgamma coin sign 0 1 b.
Proof.
  intros ? t ? ?. apply (mean_exp_shift _ 0 _ _ (sign_subgaussian t)).
  - intros. lra.
  - assert (0 <= b * t) by nra. pose proof (pow2_ge_0 t). apply le_div_iff; nra.
Qed.

Example sign_bernstein_moments : bernstein_moments coin sign 0 1 1.
Proof.
  intros k ?. apply on_coin. cbn [sign].
  rewrite Rmax_right, Rmax_left, Rminus_0_r, !pow1, pow_i by (lra || lia).
  pose proof (le_INR _ _ (lt_O_fact k) : 1 <= _). lra.
Qed.

(** The negative [t] matter: they bound the mass near 0. *)
Example zero_not_gaussian_square : ~ gaussian_square coin (fun _ => 0).
Proof.
  intros gaussian. generalize (gaussian (- 3 / 2) ltac:(lra)). rewrite on_coin.
  replace (1 - 2 * _) with (2 * 2) by lra. replace (_ * 0 ^ 2) with 0 by lra.
  rewrite sqrt_square, exp_0; lra.
Qed.

Example sign_class : subgaussian_class coin (fun _ : bool => sign) 1.
Proof. intros i. apply sign_subgaussian. Qed.

Example sign_terms m :
  subgaussian_terms (fun _ => coin) (fun _ => sign) (fun _ => 0) (fun _ => 1) m.
Proof. intros k _. apply sign_subgaussian. Qed.

Example sides_rare : rare_events coin (fun b z => z = b) (1 / 2).
Proof.
  intros [|]; unfold Pr, indicator; cbn; do 2 destruct decide; (easy || lra).
Qed.

Example distance_on_line (u v : real_line) : vector_distance u v = Rabs (u - v).
Proof. unfold vector_distance. rewrite norm_real_line. f_equal. cbn. ring. Qed.

Example sign_rows {I} (p : I -> real_line) :
  gaussian_rows (V := real_line) sign p coin.
Proof.
  intros i j. rewrite distance_on_line. intros apart.
  apply unit_gaussian_square.
  intros [|]; unfold projected_gap; cbn; split_Rabs; field; lra.
Qed.

(** ** Samples and paths *)

Section Samples.
Let heads_tails := true ::: false ::: no_points.

Example projected_points :
  projected_square (V := real_line) sign (fun x : R => x) 3 1 heads_tails = 4.
Proof. unfold projected_square, projected_gap, mean. cbn. lra. Qed.

(** The row 2 makes the squared distance between -1 and 1 four times as large.
    A point and itself are no pair. *)
Example distortion_of_two :
  largest_distortion (V := real_line) (fun _ => 2) sign heads_tails = 3.
Proof.
  unfold largest_distortion. rewrite <- (sup_const (I := {ij | 0 <
    vector_distance (V := real_line) (sign (fst ij)) (sign (snd ij))}) 3).
  - apply sup_ext. intros [[a b] apart]. unfold distortion. cbn [proj1_sig].
    rewrite distance_on_line in *. rewrite pow2_abs.
    unfold projected_square, projected_gap, mean.
    destruct a, b; cbn in *; split_Rabs; lra.
  - constructor. exists (true, false). rewrite distance_on_line. cbn.
    split_Rabs; lra.
Qed.

Example variance_of_two : sample_variance sign heads_tails = 1.
Proof. unfold sample_variance, mean. cbn. lra. Qed.

Example one_toss_l1 :
  l1_distance coin Nat.b2n 2 (true ::: no_points)
  = 1 /\ outcomes_below Nat.b2n 2.
Proof.
  split; [| intros [|]; cbn; lia]. unfold l1_distance, frequency, mean, Pr. cbn.
  rewrite !(indicator_true (?[n] = ?n)%nat), !indicator_false by easy.
  split_Rabs; lra.
Qed.

Example one_toss_kolmogorov :
  kolmogorov_distance coin sign (true ::: no_points) = 1 / 2.
Proof.
  unfold kolmogorov_distance. set (f x := Rabs _).
  assert (f 0 = 1 / 2 /\ forall x, f x <= 1 / 2) as [value top].
  { split; intros; unfold f, frequency, mean, Pr, indicator; cbn;
      do 2 destruct decide; split_Rabs; lra. }
  pose proof (sup_between f _ 0 top). lra.
Qed.

Let fair k (_ : sample bool k) := coin.
Let walk k (_ : sample bool k) := sign.

(** The newest point is on the left, so this walk goes up, up and down. *)
Example walk_values : let s := false ::: true ::: true ::: no_points in
  partial_sum walk 0 s = 0 /\ partial_sum walk 1 s = 1 /\
  partial_sum walk 7 s = 1 /\ largest_partial_sum walk s = 2 /\
  variance_sum fair walk 2 s = 2.
Proof.
  repeat split; cbn; try lra. unfold Rmax. repeat destruct Rle_dec; lra.
Qed.

Example fair_walk m :
  predictable_widths fair walk (fun _ => 2) m /\
  subgaussian_differences fair walk 1 m /\ differences_at_most fair walk 1 m.
Proof.
  split; [| split]; intros k past _; try apply sign_subgaussian;
    (split; [apply sign_centred |]).
  - exists (-1). intros [|]; cbn; lra.
  - split; [unfold walk; boundedness | intros [|]; cbn; lra].
Qed.

Let fortune := fix fortune k (s : sample bool k) :=
  match s with no_points => 1 | b ::: past => (1 + sign b) * fortune _ past end.

Example double_or_nothing m : nonnegative_supermartingale fortune fair 1 m.
Proof.
  repeat split.
  - induction s as [| k [|] past IH]; cbn; lra.
  - intros k past _. apply on_coin. cbn. lra.
Qed.
End Samples.
