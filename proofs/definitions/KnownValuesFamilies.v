(** * The second set of definitions gives the known values

    Small cases of DefinitionsFamilies.v against values found by counting or in
    closed form. They pin the conventions, and show that the bounds on the
    growth function and on canonical hyperplanes are attained. *)

From Symbounds Require Export Instances Posteriors Sauer TestSet.

Example sauer_sum_of_intervals : binomial_sum 4 2 = 11.
Proof. cbn. field. Qed.

Example sauer_sum_past_m : binomial_sum 2 5 = 4.
Proof. cbn. field. Qed.

Example three_tosses : binomial_cdf 3 (1 / 3) (INR 1) = 20 / 27.
Proof.
  rewrite binomial_cdf_whole. unfold fewer_heads, binomial_mass. cbn. field.
Qed.

(** With no errors the test-set bound is 1 - delta^(1/m). *)
Example no_errors_in_two : binomial_inverse (INR 0) 2 (1 / 9) = 2 / 3.
Proof.
  assert (cdf : forall p, binomial_cdf 2 p (INR 0) = (1 - p) ^ 2).
  { intros p. rewrite binomial_cdf_whole. unfold fewer_heads, binomial_mass.
    cbn. ring. }
  apply Rle_antisym.
  - apply binomial_inverse_least; [lra |]. intros p. rewrite cdf. nra.
  - apply le_binomial_inverse; rewrite ?cdf; lra.
Qed.

Example kl_inverse_at_0 t : 0 < t -> kl_inverse 0 t = 1 - exp (- t).
Proof.
  intros positive.
  assert (kl : forall p, p < 1 -> bernoulli_kl 0 p = - ln (1 - p)).
  { intros. unfold bernoulli_kl.
    rewrite (ln_div (1 - 0)), Rminus_0_r, ln_1; lra. }
  assert (exp (- t) < 1) by (rewrite <- exp_0; apply exp_increasing; lra).
  pose proof (exp_pos (- t)).
  apply eq_sym, Rle_le_eq, kl_inverse_between; [right; split; [lra |] | lra |].
  - rewrite kl by lra. replace (1 - _) with (exp (- t)) by ring.
    rewrite ln_exp. lra.
  - intros p range. rewrite kl by easy. intros small.
    assert (below : exp (- t) <= exp (ln (1 - p))) by (apply exp_le; lra).
    rewrite exp_ln in below; lra.
Qed.

(** All of the mass on one of two equally likely hypotheses costs one bit. *)
Example one_bit :
  exists Q : posterior coin, (forall f, Q f = f true) /\ divergence Q = ln 2.
Proof.
  set (r (b : bool) := if b then 2 else 0).
  assert (range : in_range r 0 2) by (intros [|]; cbn; lra).
  assert (mass : coin r = 1) by (cbn; lra).
  exists (posterior_of_density coin r 2 range mass). split; intros; cbn; lra.
Qed.

(** The two constants give two patterns on any sample, as Sauer allows on one
    point. *)
Example two_patterns :
  patterns (fun b (_ : unit) => sign b) (tt ::: tt ::: no_points) = 2.
Proof.
  unfold patterns, Pr. cbn [signs iid independent bind point coin expect].
  cbn [realises newest older].
  rewrite indicator_true by now exists true.
  do 2 rewrite indicator_false by (intros [b agree]; cbn in agree; lra).
  rewrite indicator_true by now exists false. lra.
Qed.

(** The weights 1 and -1 on the point 1 of the line. *)
Example canonical_attained :
  let F b (_ : unit) := sign b in
  canonical_hyperplanes F 1 1 /\ shatters F (tt ::: no_points).
Proof.
  assert (unit_size : forall b, Rabs (sign b) = 1).
  { intros [|]; cbn; split_Rabs; lra. }
  split; [| intros sigma; now exists (newest sigma)].
  exists (fun b _ => sign b). split.
  - exists real_line, (fun _ => sign true). split.
    + intros _. rewrite norm_real_line, unit_size. lra.
    + intros b. exists (sign b). rewrite norm_real_line, unit_size.
      split; intros; cbn; lra.
  - intros b _. rewrite unit_size. split; [lra |].
    apply eq_sym, sign_of_eq. destruct b; cbn; lra.
Qed.
