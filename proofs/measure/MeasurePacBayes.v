(** * PAC-Bayes bounds, for any probability measures

    The prior is a measure, the loss is jointly measurable, and a posterior is a
    density of finite divergence. The event "for all posteriors" need not be
    measurable, but each bound follows from a measurable one: that a mean under
    the prior is not too large. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer MeasureRegularity.
From Symbounds Require Export MeasurePosteriors PacBayesLinear.
Set Bullet Behavior "Strict Subproofs".

Section PacBayes.
Context {d d'} {Z : measurableType d} {I : measurableType d'}.
Context (mu : probability Z) (prior : probability I).
Context (F : I -> Z -> R) (m : nat).

(** These four are part of the statements. *)
Definition finite_density (r : I -> R) :=
  measurable_real r /\ nonnegative r /\ integrable prior r /\
  integral prior r = 1 /\ integrable prior (fun i => r i * ln (r i)).

Definition density_kl r := integral prior (fun i => r i * ln (r i)).
Definition density_risk r := integral prior (fun i => r i * integral mu (F i)).
Definition density_emp_risk r (s : sample Z m) :=
  integral prior (fun i => r i * mean (F i) s).

Example prior_density :
  finite_density (fun _ => 1) /\ density_kl (fun _ => 1) = 0.
Proof.
  unfold finite_density, density_kl. rewrite !integral_const, ln_1.
  split; [| ring]. split; [measurability |]. split; [intros i; lra |].
  split; [| split; [easy |]]; apply bounded_integrable; regular.
Qed.

Hypotheses (joint : jointly_measurable F) (range : class_in_range F 0 1).
Hypothesis size : 1 <= INR m.

Section Laws.
Context {D : law Z} {P : law I}.
Hypotheses (law_D : represents mu D) (law_P : represents prior P).

Lemma event_prior_mean g K : lipschitz_on_square g ->
  measurable_event (fun s => K < prior_mean D F P m g s).
Proof.
  intros. apply measurable_levels.
  apply (measurable_expect prior P
           (fun s i => g (D (F i)) (mean (F i) s)) law_P).
  - apply measurable_lipschitz_on_square; try regular; intros p.
    + apply expect_between, range.
    + now apply mean_between.
  - now apply bounded_class_of_pairs, bounded_statistic.
Qed.

Lemma probably_densities (A : R -> R -> R -> Prop) bad delta :
  measurable_event bad -> Pr (iid D m) bad <= delta ->
  (forall s (Q : posterior P), ~ bad s ->
     A (posterior_risk D F Q) (posterior_emp_risk F Q s) (divergence Q)) ->
  probably (power mu m) delta (fun s => forall r, finite_density r ->
    A (density_risk r) (density_emp_risk r s) (density_kl r)).
Proof.
  intros event rare holds.
  apply (probably_of_law (iid_represents m law_D) _ (fun s => ~ bad s));
    [now apply with_confidence_of_tail with bad | now apply event_not |].
  intros s good r (? & ? & ? & ? & ?).
  destruct (measurable_density_posterior prior P r) as (Q & kl & means);
    try easy.
  replace (density_risk r) with (posterior_risk D F Q).
  - unfold density_emp_risk, density_kl. rewrite <- kl, <- means by regular.
    now apply holds.
  - unfold posterior_risk, density_risk. rewrite means by regular.
    apply f_equal.
    extensionality i. now rewrite law_D by regular.
Qed.

Lemma probably_rates (allowed : R -> Prop) (bad : sample Z m -> Prop) L delta :
  measurable_event bad -> Pr (iid D m) bad <= delta ->
  (forall s (Q : posterior P) c, ~ bad s -> allowed c ->
     rate c (posterior_emp_risk F Q s) (posterior_risk D F Q)
     <= (divergence Q + L) / INR m) ->
  probably (power mu m) delta (fun s => forall r, finite_density r ->
    0 <= density_risk r <= 1 /\ 0 <= density_emp_risk r s <= 1 /\
    forall c, allowed c ->
      rate c (density_emp_risk r s) (density_risk r)
      <= (density_kl r + L) / INR m).
Proof.
  intros event rare rates.
  apply (probably_densities (fun p q kl => 0 <= p <= 1 /\ 0 <= q <= 1 /\
    forall c, allowed c -> rate c q p <= (kl + L) / INR m) bad); try easy.
  intros s Q good. split; [now apply posterior_risk_range |].
  split; [now apply (posterior_emp_risk_range F Q) | intros; now apply rates].
Qed.
End Laws.

Let all_rates delta : 0 < delta ->
  probably (power mu m) delta (fun s => forall r, finite_density r ->
    0 <= density_risk r <= 1 /\ 0 <= density_emp_risk r s <= 1 /\
    forall c, 0 <= c ->
      rate c (density_emp_risk r s) (density_risk r)
      <= (density_kl r + ln (2 * sqrt (INR m) / delta)) / INR m).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  destruct (measure_has_law prior) as [P law_P].
  pose proof (fun n => envelope_lipschitz_on_square m _ (pos_INR n)) as smooth.
  apply (probably_rates law_D law_P _ (fun s => exists n,
    2 * sqrt (INR m) / delta < prior_mean D F P m (envelope m (INR n)) s)).
  - apply event_exists. intros n. now apply event_prior_mean.
  - apply (measurable_prior_continuous mu prior); try easy;
      intros n; pose proof (pos_INR n).
    + intros s. rewrite S_INR. apply prior_mean_envelope_mono; routine.
    + apply Pr_envelope_large; try easy.
      now apply (measurable_prior_swappable mu prior).
  - intros s Q c typical nonneg. destruct (INR_unbounded c) as [n large].
    apply posterior_rate_le_envelope with (INR n); try routine.
    apply Rnot_lt_le. eauto.
Qed.

Let one_rate C delta : 0 < delta -> 0 < C ->
  probably (power mu m) delta (fun s => forall r, finite_density r ->
    0 <= density_risk r <= 1 /\ 0 <= density_emp_risk r s <= 1 /\
    forall c, c = C ->
      rate c (density_emp_risk r s) (density_risk r)
      <= (density_kl r + ln (1 / delta)) / INR m).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  destruct (measure_has_law prior) as [P law_P].
  set (g p q := exp (INR m * rate C q p)).
  assert (smooth : lipschitz_on_square g)
    by (apply exp_rate_lipschitz_on_square; lra).
  apply (probably_rates law_D law_P _
           (fun s => 1 / delta < prior_mean D F P m g s)).
  - now apply event_prior_mean.
  - apply Pr_prior_mean_large; try routine.
    + now apply (measurable_prior_swappable mu prior).
    + intros. apply exp_nonneg.
    + intros i. now apply expect_exp_rate_le.
  - intros s Q c typical%Rnot_lt_le ->.
    apply posterior_rate_le with g; try routine.
    + apply Rdiv_lt_0_compat; lra.
    + intros. apply Rle_refl.
Qed.

Theorem measure_pac_bayes_kl delta : 0 < delta ->
  probably (power mu m) delta (fun s => forall r, finite_density r ->
    density_risk r
    <= kl_inverse (density_emp_risk r s)
         ((density_kl r + ln (2 * sqrt (INR m) / delta)) / INR m)).
Proof.
  intros likely%all_rates. apply (probably_mono _ _ _ likely).
  intros s holds r (? & ? & ?)%holds. now apply le_kl_inverse_of_rates.
Qed.

Theorem measure_mcallester delta : 0 < delta ->
  probably (power mu m) delta (fun s => forall r, finite_density r ->
    density_risk r
    <= density_emp_risk r s
       + sqrt ((density_kl r + ln (2 * sqrt (INR m) / delta)) / (2 * INR m))).
Proof.
  intros likely%all_rates. apply (probably_mono _ _ _ likely).
  intros s holds r (? & ? & rates)%holds. set (budget := density_kl r + _) in *.
  replace (budget / (2 * INR m)) with (budget / INR m / 2) by (field; lra).
  apply le_sqrt_of_rate; [easy |]. intros. apply rates. lra.
Qed.

Theorem measure_mcallester_two_sided delta : 0 < delta ->
  probably (power mu m) delta (fun s => forall r, finite_density r ->
    Rabs (density_risk r - density_emp_risk r s)
    <= sqrt ((density_kl r + ln (2 * sqrt (INR m) / delta)) / (2 * INR m))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  destruct (measure_has_law prior) as [P law_P].
  apply (probably_densities law_D law_P
    (fun p q kl => Rabs (p - q)
       <= sqrt ((kl + ln (2 * sqrt (INR m) / delta)) / (2 * INR m)))
    (fun s => 2 * sqrt (INR m) / delta < prior_mean D F P m (exp_square m) s)).
  - apply event_prior_mean; try easy. apply exp_square_lipschitz_on_square.
  - apply Pr_exp_square_large; try easy.
    now apply (measurable_prior_swappable mu prior).
  - intros s Q typical%Rnot_lt_le. now apply posterior_gap_le.
Qed.

Theorem measure_pac_bayes_lambda delta : 0 < delta ->
  probably (power mu m) delta (fun s =>
    forall r C, finite_density r -> 0 < C < 2 ->
    density_risk r
    <= (density_emp_risk r s
        + (density_kl r + ln (2 * sqrt (INR m) / delta)) / (INR m * C))
       / (1 - C / 2)).
Proof.
  intros likely%all_rates. apply (probably_mono _ _ _ likely).
  intros s holds r C (? & ? & rates)%holds ?.
  apply le_lambda_of_rate, rates; lra.
Qed.

Theorem measure_catoni C delta : 0 < delta -> 0 < C ->
  probably (power mu m) delta (fun s => forall r, finite_density r ->
    density_risk r
    <= (1 - exp (- C * density_emp_risk r s
                 - (density_kl r + ln (1 / delta)) / INR m))
       / (1 - exp (- C))).
Proof.
  intros level positive.
  apply (probably_mono _ _ _ (one_rate C _ level positive)).
  intros s holds r (? & ? & ?)%holds. apply le_catoni_of_rate; auto.
Qed.

Theorem measure_pac_bayes_linear C delta : 0 < delta -> 0 < C ->
  probably (power mu m) delta (fun s => forall r, finite_density r ->
    density_risk r
    <= density_emp_risk r s + C / (8 * INR m)
       + (density_kl r + ln (1 / delta)) / C).
Proof.
  intros level ?.
  assert (positive : 0 < C / INR m) by (apply Rdiv_lt_0_compat; lra).
  apply (probably_mono _ _ _ (one_rate _ _ level positive)).
  intros s holds r (? & ? & ?)%holds.
  apply le_linear_of_catoni, le_catoni_of_rate; auto.
Qed.
End PacBayes.
