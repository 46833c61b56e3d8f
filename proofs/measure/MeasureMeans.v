(** * Unbounded means are Lebesgue integrals

    Clip an integrable function at larger and larger levels. By dominated
    convergence the means tend to its integral, in every law that represents the
    measure. So a bound on an integral gives [mean_at_most], and
    [signed_mean_at_most] gives back a bound on an integral.

    The three definitions are the textbook's hypotheses, and are part of the
    statements in MeasureTails.v. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureSamples MeasureSeparable Subgaussian.
Set Bullet Behavior "Strict Subproofs".

Section Hypotheses.
Context {d} {Z : measurableType d} (mu : probability Z).

Definition integral_at_most (f : Z -> R) c :=
  integrable mu f /\ integral mu f <= c.

Definition has_moments (X : Z -> R) centre v :=
  integrable mu X /\ integral mu X = centre /\
  integral_at_most (fun z => (X z - centre) ^ 2) v.

Definition mgf_at_most (X : Z -> R) centre t psi :=
  integral_at_most (fun z => exp (t * (X z - centre))) (exp psi).
End Hypotheses.

Section Measurability.
Context {d} {Z : measurableType d}.

Lemma measurable_exp (f : Z -> R) :
  measurable_real f -> measurable_real (fun z => exp (f z)).
Proof.
  intros. apply measurable_levels. intros c. destruct (Rle_lt_dec c 0).
  - apply (event_ext _ (fun _ => True)); [| apply event_const].
    intros z. pose proof (exp_pos (f z)). split; [easy | lra].
  - apply (event_ext _ (fun z => ln c < f z)); [| measurability].
    intros z. rewrite <- (exp_ln c) at 1 by easy.
    split; [apply exp_lt_inv | apply exp_increasing].
Qed.

Lemma measurable_pow (f : Z -> R) k :
  measurable_real f -> measurable_real (fun z => f z ^ k).
Proof.
  intros. induction k; cbn [pow]; measurability.
Qed.
End Measurability.

Definition clip B x := Rmax (- B) (Rmin B x).

Local Ltac clipped := unfold clip, Rmax, Rmin in *; repeat destruct Rle_dec.

Lemma bounded_clip {Z} B (f : Z -> R) : bounded (fun z => clip B (f z)).
Proof. exists (Rabs B). intros z. clipped; split_Rabs; lra. Qed.

Section Bridge.
Context {d} {Z : measurableType d} {mu : probability Z} {D : law Z}.
Hypothesis law_D : represents mu D.
Implicit Types f X : Z -> R.

Lemma clip_limit f B : measurable_real f -> integrable mu f -> 0 <= B ->
  Un_cv (fun n => D (fun z => clip (B + INR n) (f z))) (integral mu f).
Proof.
  intros measurable_f finite nonneg.
  apply (Un_cv_ext (fun n => integral mu (fun z => clip (B + INR n) (f z)))).
  { intros n. symmetry. apply law_D; [measurability | apply bounded_clip]. }
  apply (dominated_limit mu _ f f 1); [measurability | easy | easy | |].
  - intros n z. pose proof (pos_INR n). clipped; split_Rabs; lra.
  - intros z eta slack. destruct (INR_unbounded (Rabs (f z))) as [N large].
    exists N. intros n ?%le_INR.
    change (Rabs (clip (B + INR n) (f z) - f z) < eta).
    clipped; split_Rabs; lra.
Qed.

Lemma mean_of_integral f c :
  measurable_real f -> integral_at_most mu f c -> mean_at_most D f c.
Proof.
  intros measurable_f [finite small] g [M range] below. rewrite <- small.
  refine (Rle_cv_lim _ (limit_const _)
            (clip_limit f _ measurable_f finite (Rabs_pos M))).
  intros n. apply expect_mono; [now exists M | apply bounded_clip |]. intros z.
  generalize (range z) (below z) (pos_INR n) (Rle_abs M). clipped; lra.
Qed.

Lemma integral_of_signed_mean f c : measurable_real f -> integrable mu f ->
  signed_mean_at_most D f c -> integral mu f <= c.
Proof.
  intros measurable_f finite small. apply le_of_slack.
  intros eta [low cut]%small.
  refine (Rle_cv_lim _ (clip_limit f _ measurable_f finite (Rabs_pos low))
            (limit_const _)).
  intros n. apply cut; [apply bounded_clip |]. intros z.
  pose proof (pos_INR n). clipped; split_Rabs; lra.
Qed.

Lemma integral_of_mean f c : measurable_real f -> integrable mu f ->
  nonnegative f -> mean_at_most D f c -> integral mu f <= c.
Proof.
  intros. now apply integral_of_signed_mean, signed_mean_of_nonnegative.
Qed.

Lemma log_mgf_of_integral X centre t psi : measurable_real X ->
  mgf_at_most mu X centre t psi -> log_mgf_at_most D X centre t psi.
Proof. intros ?. apply mean_of_integral, measurable_exp. measurability. Qed.

Lemma mean_and_variance_of_moments X centre v : measurable_real X ->
  has_moments mu X centre v -> mean_and_variance D X centre v.
Proof.
  intros measurable_X (finite & average & spread%mean_of_integral);
    [| measurability].
  intros u g [M range] below. set (B := Rabs centre + Rabs u + Rabs M + 1).
  assert (large : 0 <= B) by (unfold B; split_Rabs; lra).
  replace (v + _)
    with (2 * (centre - u) * integral mu X + (v + u ^ 2 - centre ^ 2))
    by (rewrite average; ring).
  refine (Rle_cv_lim _ (limit_const _) (CV_plus _ _ _ _
    (CV_mult _ _ _ _ (limit_const _) (clip_limit X B measurable_X finite large))
    (limit_const _))).
  intros n. pose proof (pos_INR n). set (Y z := clip (B + INR n) (X z)).
  assert (bounded_Y : bounded Y) by apply bounded_clip.
  assert (cases : forall z, Y z = X z \/
    Y z = B + INR n /\ Y z <= X z \/ Y z = - (B + INR n) /\ X z <= Y z).
  { intros z. unfold Y. clipped; lra. }
  assert (D (fun z => (Y z - centre) ^ 2) <= v).
  { apply spread; [boundedness |]. intros z.
    assert (- B <= centre <= B) by (unfold B; split_Rabs; lra).
    destruct (cases z) as [-> | [? | ?]]; nra. }
  transitivity (D (fun z => (Y z - u) ^ 2)).
  - apply expect_mono; [now exists M | boundedness |]. intros z.
    assert (Rabs M + 1 - B <= u <= B - Rabs M - 1)
      by (unfold B; split_Rabs; lra).
    generalize (range z) (Rle_abs M). destruct (cases z) as [-> | [? | ?]];
      [easy | nra ..].
  - rewrite expect_square_distance in * by easy. lra.
Qed.
End Bridge.
