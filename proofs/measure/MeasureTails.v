(** * Unbounded variables, for any probability measure

    The hypotheses are bounds on Lebesgue integrals (MeasureMeans.v). Each proof
    picks a law that represents the measure, and applies the theorem of the same
    name. That a Gaussian meets these hypotheses is not proved. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer ChiSquare BernsteinMoments.
From Symbounds Require Export MomentGenerating.
Set Bullet Behavior "Strict Subproofs".

Lemma gaussian_square_of_integral {d} {Z : measurableType d} {mu}
    {D : law Z} X :
  represents mu D -> measurable_real X ->
  (forall t, t < 1 / 2 ->
     integral_at_most mu (fun z => exp (t * X z ^ 2)) (/ sqrt (1 - 2 * t))) ->
  gaussian_square D X.
Proof.
  intros law_D ? gaussian t small. apply (mean_of_integral law_D); [| auto].
  apply measurable_exp. measurability.
Qed.

(** The hypotheses are not vacuous: a bounded variable meets them. *)
Example bounded_hypotheses {d} {Z : measurableType d} (mu : probability Z)
    X a b :
  measurable_real X -> in_range X a b ->
  let centre := integral mu X in
  has_moments mu X centre (integral mu (fun z => (X z - centre) ^ 2)) /\
  forall t, mgf_at_most mu X centre t (t ^ 2 * (b - a) ^ 2 / 8).
Proof.
  intros ? range centre. split.
  - split; [| split; [easy | split; [| lra]]]; apply bounded_integrable;
      regular.
  - intros t. destruct (measure_has_law mu) as [D law_D].
    assert (measurable_real (fun z => exp (t * (X z - centre))))
      by (apply measurable_exp; measurability).
    split; [apply bounded_integrable; regular |]. rewrite <- law_D by regular.
    unfold centre. rewrite <- law_D by regular.
    now apply bounded_mgf_le.
Qed.

Section OneVariable.
Context {d} {Z : measurableType d} (mu : probability Z) (X : Z -> R) (m : nat).
Hypothesis measurable_X : measurable_real X.

Theorem measure_markov c epsilon :
  nonnegative X -> integral_at_most mu X c -> 0 <= c -> 0 < epsilon ->
  prob mu (fun z => epsilon <= X z) <= c / epsilon.
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law law_D);
    [| measurability | intros z; apply Rle_ge].
  apply markov; auto using (mean_of_integral law_D).
Qed.

Theorem measure_chebyshev centre v epsilon :
  has_moments mu X centre v -> 1 <= INR m -> 0 <= v -> 0 < epsilon ->
  prob (power mu m) (fun s => epsilon <= Rabs (mean X s - centre))
  <= v / (INR m * epsilon ^ 2).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  apply chebyshev; auto using (mean_and_variance_of_moments law_D).
Qed.

Theorem measure_cantelli centre v epsilon :
  has_moments mu X centre v -> 0 <= v -> 0 < epsilon ->
  prob mu (fun z => epsilon <= X z - centre)
  <= v / (v + epsilon ^ 2).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law law_D);
    [| measurability | intros z; apply Rle_ge].
  apply cantelli; auto using (mean_and_variance_of_moments law_D).
Qed.

Theorem measure_chernoff_method centre t psi epsilon :
  mgf_at_most mu X centre t psi -> 1 <= INR m -> 0 <= t ->
  prob (power mu m) (fun s => epsilon <= mean X s - centre)
  <= exp (- INR m * (t * epsilon - psi)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  apply chernoff_method; auto using (log_mgf_of_integral law_D).
Qed.

Theorem measure_subgaussian_mean centre sigma epsilon :
  (forall t, mgf_at_most mu X centre t (t ^ 2 * sigma ^ 2 / 2)) ->
  1 <= INR m -> 0 < sigma -> 0 <= epsilon ->
  prob (power mu m) (fun s => epsilon <= mean X s - centre)
  <= exp (- INR m * epsilon ^ 2 / (2 * sigma ^ 2)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  apply subgaussian_mean; try easy.
  intros t. apply (log_mgf_of_integral law_D); auto.
Qed.

Theorem measure_subexponential_mean centre sigma b epsilon :
  (forall t, b * Rabs t < 1 ->
     mgf_at_most mu X centre t (t ^ 2 * sigma ^ 2 / 2)) ->
  1 <= INR m -> 0 < sigma -> 0 < b -> 0 <= epsilon ->
  prob (power mu m) (fun s => epsilon <= mean X s - centre)
  <= exp (- INR m * Rmin (epsilon ^ 2 / (2 * sigma ^ 2)) (epsilon / (2 * b))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  apply subexponential_mean; try easy.
  intros t ?. apply (log_mgf_of_integral law_D); auto.
Qed.

Theorem measure_subgamma_mean centre v b delta :
  (forall t, 0 <= t -> b * t < 1 ->
     mgf_at_most mu X centre t (v * t ^ 2 / (2 * (1 - b * t)))) ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < v -> 0 < b ->
  probably (power mu m) delta (fun s =>
    mean X s - centre
    <= sqrt (2 * v * ln (1 / delta) / INR m) + b * ln (1 / delta) / INR m).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  apply (probably_of_confidence _ _ (iid_represents m law_D));
    [measurability |].
  apply subgamma_mean; try easy.
  intros t ? ?. apply (log_mgf_of_integral law_D); auto.
Qed.

Theorem measure_bernstein_moment centre v b epsilon :
  has_moments mu X centre v ->
  (forall k, (3 <= k)%nat ->
     integral_at_most mu (fun z => Rmax 0 (X z - centre) ^ k)
                      (INR (fact k) * v * b ^ (k - 2) / 2)) ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  prob (power mu m) (fun s => epsilon <= mean X s - centre)
  <= exp (- INR m * epsilon ^ 2 / (2 * (v + b * epsilon))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  apply bernstein_moment; auto using (mean_and_variance_of_moments law_D).
  intros k ?. apply (mean_of_integral law_D); [| auto].
  apply measurable_pow. measurability.
Qed.

Theorem measure_chi_square_upper epsilon :
  (forall t, t < 1 / 2 ->
     integral_at_most mu (fun z => exp (t * X z ^ 2)) (/ sqrt (1 - 2 * t))) ->
  1 <= INR m -> 0 <= epsilon ->
  prob (power mu m) (fun s => epsilon <= mean (fun z => X z ^ 2) s - 1)
  <= exp (- INR m * (epsilon - ln (1 + epsilon)) / 2).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  apply chi_square_upper; auto using (gaussian_square_of_integral X law_D).
Qed.

Theorem measure_chi_square_lower epsilon :
  (forall t, t < 1 / 2 ->
     integral_at_most mu (fun z => exp (t * X z ^ 2)) (/ sqrt (1 - 2 * t))) ->
  1 <= INR m -> 0 <= epsilon -> epsilon < 1 ->
  prob (power mu m) (fun s => epsilon <= 1 - mean (fun z => X z ^ 2) s)
  <= exp (- INR m * (- epsilon - ln (1 - epsilon)) / 2).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  apply chi_square_lower; auto using (gaussian_square_of_integral X law_D).
Qed.
End OneVariable.

Section Several.
Context {d} {Z : measurableType d} {I : Type} (mu : probability Z).

Lemma measurable_indexed_total (X : nat -> Z -> R) m :
  measurable_class X -> measurable_real (fun s : sample Z m => indexed_total X s).
Proof.
  intros. apply (measurable_sample_ind (X := samples Z m)
    (fun k s => measurable_real (fun x => indexed_total X (s x))));
    intros; cbn [indexed_total]; measurability.
Qed.

Theorem measure_subgaussian_sum (mus : nat -> probability Z) X centres m c
    epsilon :
  measurable_class X ->
  (forall k t, (k < m)%nat ->
     mgf_at_most (mus k) (X k) (centres k) t (t ^ 2 * c k ^ 2 / 2)) ->
  0 <= epsilon -> 0 < sum_squares c m ->
  prob (product mus m)
       (fun s => epsilon <= indexed_total X s - sum_below m centres)
  <= exp (- epsilon ^ 2 / (2 * sum_squares c m)).
Proof.
  intros. destruct (measures_have_laws mus) as [laws each].
  pose proof (measurable_indexed_total X m ltac:(assumption)).
  eapply (prob_of_law (independent_represents mus laws m each));
    [| measurability | intros s; apply Rle_ge].
  apply subgaussian_sum; try easy.
  intros k ? t. apply (log_mgf_of_integral (each k)); auto.
Qed.

Theorem measure_subgaussian_sum_moment (mus : nat -> probability Z) X centres m
    c t :
  measurable_class X ->
  (forall k t, (k < m)%nat ->
     mgf_at_most (mus k) (X k) (centres k) t (t ^ 2 * c k ^ 2 / 2)) ->
  integrable (product mus m)
    (fun s => exp (t * (indexed_total X s - sum_below m centres))) ->
  integral (product mus m)
    (fun s => exp (t * (indexed_total X s - sum_below m centres)))
  <= exp (t ^ 2 * sum_squares c m / 2).
Proof.
  intros. destruct (measures_have_laws mus) as [laws each].
  pose proof (measurable_indexed_total X m ltac:(assumption)).
  apply (integral_of_signed_mean (independent_represents mus laws m each));
    [apply measurable_exp; measurability | easy |].
  apply subgaussian_sum_moment_at_most.
  intros k ? u. apply (log_mgf_of_integral (each k)); auto.
Qed.

Theorem measure_union_bound (A : I -> Z -> Prop) N p :
  count_at_most I N -> (forall i, measurable_event (A i)) ->
  (forall i, prob mu (A i) <= p) -> 0 <= p ->
  prob mu (fun z => exists i, A i z) <= N * p.
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (Pr_is_measure mu D) by eauto using event_exists_finite.
  apply Pr_union_le; try easy. intros i. now rewrite (Pr_is_measure mu D).
Qed.

Section Maximum.
Context (X : I -> Z -> R) (sigma N : R).
Hypotheses (nonempty : inhabited I) (finite : count_at_most I N).
Hypothesis members : measurable_class X.
Hypothesis light : forall i t, mgf_at_most mu (X i) 0 t (t ^ 2 * sigma ^ 2 / 2).

Let light_law D : represents mu D -> subgaussian_class D X sigma.
Proof. intros law_D i t. now apply (log_mgf_of_integral law_D). Qed.

Theorem measure_subgaussian_maximum :
  integrable mu (fun z => sup (fun i => X i z)) -> 0 < sigma -> 1 <= N ->
  integral mu (fun z => sup (fun i => X i z)) <= sigma * sqrt (2 * ln N).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  apply (integral_of_signed_mean law_D);
    eauto using measurable_maximum, subgaussian_maximum_at_most.
Qed.

Theorem measure_subgaussian_maximum_tail epsilon :
  0 < sigma -> 1 <= N -> 0 <= epsilon ->
  prob mu (fun z => epsilon <= sup (fun i => X i z))
  <= N * exp (- epsilon ^ 2 / (2 * sigma ^ 2)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law law_D); [| | intros z; apply Rle_ge].
  - auto using subgaussian_maximum_tail.
  - apply event_le; [measurability | now apply (measurable_maximum X N)].
Qed.
End Maximum.

Theorem measure_johnson_lindenstrauss {V : inner_product_space} (row : Z -> V)
    (p : I -> V) N n epsilon :
  count_at_most I N -> measurable_features row ->
  (forall i j t, 0 < vector_distance (p i) (p j) -> t < 1 / 2 ->
     integral_at_most mu (fun z =>
       exp (t * (projected_gap row p i j z / vector_distance (p i) (p j)) ^ 2))
       (/ sqrt (1 - 2 * t))) ->
  1 <= N -> 1 <= INR n -> 0 < epsilon -> epsilon < 1 ->
  prob (power mu n) (fun s => epsilon < largest_distortion row p s)
  <= N * (N - 1) * exp (- INR n * (epsilon - ln (1 + epsilon)) / 2).
Proof.
  intros finite features **. destruct (measure_has_law mu) as [D law_D].
  assert (gaps : forall i j, measurable_real (projected_gap row p i j)).
  { intros i j. apply (measurable_ext _ (fun z =>
      inner (p i) (row z) - inner (p j) (row z))); [| measurability].
    intros z. unfold projected_gap. f_equal; apply inner_symmetric. }
  eapply (prob_of_law (iid_represents n law_D)); [| | intros s far; exact far].
  - apply johnson_lindenstrauss; try easy. intros i j ?.
    apply (gaussian_square_of_integral _ law_D); [measurability | auto].
  - eapply event_ext.
    { intros s. apply (largest_distortion_above row p n epsilon N); routine. }
    do 2 (apply (event_exists_finite _ N finite); intro).
    unfold distortion. measurability.
Qed.
End Several.
