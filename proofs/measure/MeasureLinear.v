(** * Margin bounds for continuous data

    The linear and kernel margin bounds, for the whole ball of weights in R^n or
    in any separable inner-product space, under any probability measure for
    which the features and the label are measurable. No law and no exchange
    hypothesis appears in the statements.

    The features need lie in the ball of radius [r] only almost surely. Setting
    them to 0 on the null set changes no risk, and almost no sample. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureBounds LinearMargin.
Set Bullet Behavior "Strict Subproofs".

Section Linear.
Context {d} {Z : measurableType d} (mu : probability Z).
Context {V : inner_product_space} (y : Z -> R) (Lambda : R) (m : nat).
Hypothesis separable : separable_space V.
Hypotheses (measurable_y : measurable_real y) (labels : sign_valued y).

Definition score (x : Z -> V) (w : V) (z : Z) : R := inner w (x z).

Let ball x (w : {w : V | norm w <= Lambda}) := score x (proj1_sig w).

Let ball_inhabited : 0 <= Lambda -> inhabited {w : V | norm w <= Lambda}.
Proof.
  constructor. exists (origin V). unfold norm. now rewrite inner_origin, sqrt_0.
Qed.

Let ball_swappable D x : represents mu D -> measurable_features x ->
  0 <= Lambda -> margin_swappable D y (ball x) m.
Proof.
  intros law_D features ?. apply (separable_margin_swappable mu); try regular.
  apply (linear_separable separable x (@proj1_sig _ _) (fun _ => 0)); [auto |].
  intros w z. unfold ball, score. lra.
Qed.

(** The shape of all three bounds. *)
Let margin_bound x (margins : R -> Prop) slack t (s : sample Z m) :=
  forall w rho, norm w <= Lambda -> margins rho ->
    error_probability mu y (score x w)
    <= emp_margin_loss y rho (score x w) s + slack rho + t s.

Let probably_margin_bound D x (margins : R -> Prop) slack t delta :
  represents mu D -> measurable_features x -> measurable_real t ->
  with_confidence (iid D m) delta (fun s => forall i rho, margins rho ->
    risk D y (ball x i)
    <= emp_margin_loss y rho (ball x i) s + slack rho + t s) ->
  probably (power mu m) delta (margin_bound x margins slack t).
Proof.
  intros law_D features measurable_t likely.
  apply (probably_of_confidence _ _ (iid_represents m law_D)).
  - refine (event_ext _ _ _ (event_margin x y
      (fun p => norm (fst p) <= Lambda /\ margins (snd p)) fst snd
      (fun p => error_probability mu y (score x (fst p)) - slack (snd p)) t
      separable features measurable_y measurable_t)).
    intros s. unfold margin_bound, score. split.
    + intros holds p [small allowed]. specialize (holds _ _ small allowed). lra.
    + intros holds w rho small allowed.
      specialize (holds (w, rho) (conj small allowed)). cbn in holds. lra.
  - apply (with_confidence_mono _ _ _ _ likely). intros s holds w rho small.
    rewrite <- (risk_is_probability mu D) by regular.
    apply (holds (exist _ w small)).
Qed.

Lemma features_in_ball (x : Z -> V) r :
  measurable_features x -> almost_surely mu (fun z => norm (x z) <= r) ->
  0 <= r ->
  exists x', measurable_features x' /\ (forall z, norm (x' z) <= r) /\
    almost_surely mu (fun z => x z = x' z).
Proof.
  intros features (B & event & sure & inside) nonneg.
  exists (fun z => if decide (B z) then x z else origin V). repeat split.
  - intros w.
    apply (measurable_ext _ (fun z => indicator (B z) * inner w (x z)));
      [| measurability].
    intros z. unfold indicator. destruct (decide _); [ring |].
    rewrite inner_symmetric, inner_origin. ring.
  - intros z. destruct (decide _); [auto |].
    unfold norm. now rewrite inner_origin, sqrt_0.
  - exists B. repeat split; [easy .. |]. intros z ?. now destruct (decide _).
Qed.

Let margin_bound_almost_equal x x' margins slack t delta :
  measurable_features x -> measurable_features x' ->
  almost_surely mu (fun z => x z = x' z) ->
  probably (power mu m) delta (margin_bound x' margins slack t) ->
  probably (power mu m) delta (margin_bound x margins slack t).
Proof.
  intros features features' same likely.
  apply (probably_given _ _ _ (almost_surely_members _ m same)).
  apply (probably_mono _ _ _ likely). intros s holds same_on_s w rho.
  replace (error_probability mu y (score x w))
    with (error_probability mu y (score x' w)).
  replace (emp_margin_loss y rho (score x w) s)
    with (emp_margin_loss y rho (score x' w) s).
  - apply holds.
  - unfold emp_margin_loss, mean, ramp_loss, score. f_equal.
    apply total_ext. now intros z ->%same_on_s.
  - apply prob_almost_equal; [measurability .. |].
    apply (probably_mono _ _ _ same). unfold score. now intros z ->.
Qed.

Context (x : Z -> V) (features : measurable_features x).

Theorem measure_linear_margin r rho delta :
  almost_surely mu (fun z => norm (x z) <= r) ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho -> 0 <= r -> 0 <= Lambda ->
  probably (power mu m) delta (fun s => forall w, norm w <= Lambda ->
    error_probability mu y (score x w)
    <= emp_margin_loss y rho (score x w) s
       + 2 * r * Lambda / (rho * sqrt (INR m))
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros radius. intros. destruct (measure_has_law mu) as [D law_D].
  destruct (features_in_ball x r) as (x' & ? & inside & same); try easy.
  eapply probably_mono with (margin_bound x (eq rho) (fun _ => _) (fun _ => _)).
  2: { intros s holds w small. exact (holds w rho small eq_refl). }
  apply (margin_bound_almost_equal x x'); try easy.
  apply (probably_margin_bound D); try regular. eapply with_confidence_mono.
  - apply (linear_margin D y (ball x') r Lambda m rho); auto.
    now apply ball_linear_class.
  - now intros s holds i ? <-.
Qed.

Theorem measure_linear_margin_uniform r rho_max delta :
  almost_surely mu (fun z => norm (x z) <= r) ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 <= r -> 0 <= Lambda ->
  probably (power mu m) delta (fun s =>
    forall w rho, norm w <= Lambda -> 0 < rho <= rho_max ->
    error_probability mu y (score x w)
    <= emp_margin_loss y rho (score x w) s
       + (4 * r * Lambda / (rho * sqrt (INR m))
          + sqrt (ln (ln (2 * rho_max / rho) / ln 2) / INR m))
       + sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros radius. intros. destruct (measure_has_law mu) as [D law_D].
  destruct (features_in_ball x r) as (x' & ? & inside & same); try easy.
  apply (margin_bound_almost_equal x x'); try easy.
  apply (probably_margin_bound D); try regular. eapply with_confidence_mono.
  - apply (linear_margin_uniform D y (ball x') r Lambda m rho_max); auto.
    now apply ball_linear_class.
  - intros s holds i rho [positive within].
    specialize (holds i rho positive within). lra.
Qed.

(** The squared norm is the supremum of [2 <e, x> - <e, e>] over a dense set. *)
Lemma measurable_square_norm : measurable_real (fun z => inner (x z) (x z)).
Proof.
  destruct separable as [e dense]. apply measurable_levels. intros c.
  apply (event_ext _ (fun z =>
           exists k, c < 2 * inner (e k) (x z) - inner (e k) (e k)));
    [| measurability].
  intros z.
  assert (expand : forall k, distance (x z) (e k) ^ 2
    = inner (x z) (x z) - 2 * inner (e k) (x z) + inner (e k) (e k)).
  { intros k. unfold distance.
    rewrite norm_square, inner_add_multiple, (inner_symmetric _ _ (e k)).
    ring. }
  split.
  - intros large. set (half := (inner (x z) (x z) - c) / 2).
    destruct (dense (x z) (sqrt half)) as [k near].
    { apply sqrt_lt_R0. unfold half. lra. }
    exists k. enough (distance (x z) (e k) ^ 2 <= half)
      by (specialize (expand k); unfold half in *; lra).
    rewrite <- (pow2_sqrt half) by (unfold half; lra).
    apply pow_incr. split; [apply norm_nonneg | easy].
  - intros [k large]. generalize (expand k) (pow2_ge_0 (distance (x z) (e k))).
    lra.
Qed.

(** The features may be unbounded here. *)
Theorem measure_kernel_margin rho delta :
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho -> 0 <= Lambda ->
  let K z z' := inner (x z) (x z') in
  probably (power mu m) delta (fun s => forall w, norm w <= Lambda ->
    error_probability mu y (score x w)
    <= emp_margin_loss y rho (score x w) s
       + 2 * Lambda * sqrt (trace K s) / (rho * INR m)
       + 3 * sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  assert (measurable_real (fun s : sample Z m => trace K s)).
  { apply (measurable_total (fun _ z => K z z)); [| measurability].
    apply (measurable_comp _ _ measurable_square_norm).
    apply measurable_snd, measurable_id. }
  apply probably_mono with (margin_bound x (eq rho)
    (fun _ => 3 * sqrt (ln (2 / delta) / (2 * INR m)))
    (fun s => 2 * Lambda * sqrt (trace K s) / (rho * INR m))).
  2: { intros s holds w small. specialize (holds w rho small eq_refl). lra. }
  apply (probably_margin_bound D); try regular. eapply with_confidence_mono.
  - apply (kernel_margin D y (ball x) K Lambda m rho delta); auto.
    exists V, x. split; [easy |]. intros [w small]. now exists w.
  - intros s holds i ? <-. specialize (holds i). lra.
Qed.
End Linear.

(** ** In R^n *)

Section Euclidean.
Context {d} {Z : measurableType d} (mu : probability Z).
Context (n : nat) (x : Z -> nat -> R) (y : Z -> R) (r Lambda : R) (m : nat).
Hypothesis coordinates :
  forall k, (k < n)%nat -> measurable_real (fun z => x z k).
Hypotheses (measurable_y : measurable_real y) (labels : sign_valued y).
Hypothesis radius : almost_surely mu (fun z => sqrt (dot n (x z) (x z)) <= r).

Theorem euclidean_linear_margin rho delta :
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho -> 0 <= r -> 0 <= Lambda ->
  probably (power mu m) delta (fun s => forall w, sqrt (dot n w w) <= Lambda ->
    prob mu (fun z => y z * dot n w (x z) <= 0)
    <= mean (fun z => ramp rho (y z * dot n w (x z))) s
       + 2 * r * Lambda / (rho * sqrt (INR m))
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  apply (measure_linear_margin mu (V := euclidean n));
    auto using euclidean_separable, euclidean_features.
Qed.

Theorem euclidean_linear_margin_uniform rho_max delta :
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 <= r -> 0 <= Lambda ->
  probably (power mu m) delta (fun s =>
    forall w rho, sqrt (dot n w w) <= Lambda -> 0 < rho <= rho_max ->
    prob mu (fun z => y z * dot n w (x z) <= 0)
    <= mean (fun z => ramp rho (y z * dot n w (x z))) s
       + (4 * r * Lambda / (rho * sqrt (INR m))
          + sqrt (ln (ln (2 * rho_max / rho) / ln 2) / INR m))
       + sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  apply (measure_linear_margin_uniform mu (V := euclidean n));
    auto using euclidean_separable, euclidean_features.
Qed.
End Euclidean.
