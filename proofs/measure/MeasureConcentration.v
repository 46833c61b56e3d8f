(** * Bounded variables, for any probability measure

    These statements mention no law. Each proof picks a law that represents the
    measure, and applies the theorem of the same name (MeasureTransfer.v). *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer MeasureRegularity.
From Symbounds Require Export TestSet EmpiricalBernstein L1Deviation DKW.
Set Bullet Behavior "Strict Subproofs".

Section OneVariable.
Context {d} {Z : measurableType d} (mu : probability Z) (X : Z -> R) (m : nat).
Hypothesis measurable_X : measurable_real X.

Theorem measure_hoeffding a b epsilon :
  in_range X a b -> 1 <= INR m -> 0 <= epsilon -> a < b ->
  prob (power mu m) (fun s => epsilon <= mean X s - integral mu X)
  <= exp (- 2 * INR m * epsilon ^ 2 / (b - a) ^ 2).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  now apply hoeffding.
Qed.

Theorem measure_hoeffding_two_sided a b epsilon :
  in_range X a b -> 1 <= INR m -> 0 <= epsilon -> a < b ->
  prob (power mu m) (fun s => epsilon <= Rabs (mean X s - integral mu X))
  <= 2 * exp (- 2 * INR m * epsilon ^ 2 / (b - a) ^ 2).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  now apply hoeffding_two_sided.
Qed.

Theorem measure_bennett b v epsilon :
  bounded X -> (forall z, X z - integral mu X <= b) ->
  integral mu (fun z => (X z - integral mu X) ^ 2) <= v ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  prob (power mu m) (fun s => epsilon <= mean X s - integral mu X)
  <= exp (- (INR m * v / b ^ 2)
          * ((1 + b * epsilon / v) * ln (1 + b * epsilon / v)
             - b * epsilon / v)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular. rewrite <- law_D in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  now apply bennett.
Qed.

Theorem measure_bernstein b v epsilon :
  bounded X -> (forall z, X z - integral mu X <= b) ->
  integral mu (fun z => (X z - integral mu X) ^ 2) <= v ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  prob (power mu m) (fun s => epsilon <= mean X s - integral mu X)
  <= exp (- INR m * epsilon ^ 2 / (2 * v + 2 * b * epsilon / 3)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular. rewrite <- law_D in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  now apply bernstein.
Qed.

Theorem measure_bernstein_two_sided b v epsilon :
  bounded X -> (forall z, Rabs (X z - integral mu X) <= b) ->
  integral mu (fun z => (X z - integral mu X) ^ 2) <= v ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  prob (power mu m) (fun s => epsilon <= Rabs (mean X s - integral mu X))
  <= 2 * exp (- INR m * epsilon ^ 2 / (2 * v + 2 * b * epsilon / 3)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular. rewrite <- law_D in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  now apply bernstein_two_sided.
Qed.

Theorem measure_bernstein_lower b v epsilon :
  bounded X -> (forall z, Rabs (X z - integral mu X) <= b) ->
  integral mu (fun z => (X z - integral mu X) ^ 2) <= v ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  prob (power mu m) (fun s => epsilon <= integral mu X - mean X s)
  <= exp (- INR m * epsilon ^ 2 / (2 * v + 2 * b * epsilon / 3)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular. rewrite <- law_D in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  now apply bernstein_lower.
Qed.

Theorem measure_bernstein_deviation b v delta :
  bounded X -> (forall z, X z - integral mu X <= b) ->
  integral mu (fun z => (X z - integral mu X) ^ 2) <= v ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < v -> 0 < b ->
  probably (power mu m) delta (fun s =>
    mean X s - integral mu X
    <= sqrt (2 * v * ln (1 / delta) / INR m) + b * ln (1 / delta) / (3 * INR m)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular. rewrite <- law_D in * by regular.
  apply (probably_of_confidence _ _ (iid_represents m law_D));
    [measurability | now apply bernstein_deviation].
Qed.

Theorem measure_bernstein_deviation_lower b v delta :
  bounded X -> (forall z, Rabs (X z - integral mu X) <= b) ->
  integral mu (fun z => (X z - integral mu X) ^ 2) <= v ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < v -> 0 < b ->
  probably (power mu m) delta (fun s =>
    integral mu X - mean X s
    <= sqrt (2 * v * ln (1 / delta) / INR m) + b * ln (1 / delta) / (3 * INR m)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular. rewrite <- law_D in * by regular.
  apply (probably_of_confidence _ _ (iid_represents m law_D));
    [measurability | now apply bernstein_deviation_lower].
Qed.

Theorem measure_bernstein_deviation_two_sided b v delta :
  bounded X -> (forall z, Rabs (X z - integral mu X) <= b) ->
  integral mu (fun z => (X z - integral mu X) ^ 2) <= v ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < v -> 0 < b ->
  probably (power mu m) delta (fun s =>
    Rabs (mean X s - integral mu X)
    <= sqrt (2 * v * ln (2 / delta) / INR m) + b * ln (2 / delta) / (3 * INR m)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular. rewrite <- law_D in * by regular.
  apply (probably_of_confidence _ _ (iid_represents m law_D));
    [measurability | now apply bernstein_deviation_two_sided].
Qed.

Theorem measure_chernoff_upper gamma :
  in_range X 0 1 -> 1 <= INR m -> 0 < integral mu X -> 0 <= gamma ->
  prob (power mu m) (fun s => (1 + gamma) * integral mu X <= mean X s)
  <= exp (- INR m * integral mu X * ((1 + gamma) * ln (1 + gamma) - gamma)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  apply chernoff_upper; try easy. now apply (expect_between _ D X 0 1).
Qed.

Theorem measure_chernoff_lower gamma :
  in_range X 0 1 ->
  1 <= INR m -> 0 < integral mu X -> 0 <= gamma -> gamma < 1 ->
  prob (power mu m) (fun s => gamma * integral mu X <= integral mu X - mean X s)
  <= exp (- INR m * integral mu X * ((1 - gamma) * ln (1 - gamma) + gamma)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  apply chernoff_lower; try easy. now apply (expect_between _ D X 0 1).
Qed.

Theorem measure_chernoff_kl_upper epsilon :
  in_range X 0 1 -> 1 <= INR m ->
  0 < integral mu X -> 0 < epsilon -> integral mu X + epsilon < 1 ->
  prob (power mu m) (fun s => epsilon <= mean X s - integral mu X)
  <= exp (- INR m * bernoulli_kl (integral mu X + epsilon) (integral mu X)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  now apply chernoff_kl_upper.
Qed.

Theorem measure_chernoff_kl_lower epsilon :
  in_range X 0 1 -> 1 <= INR m ->
  integral mu X < 1 -> 0 < epsilon -> epsilon < integral mu X ->
  prob (power mu m) (fun s => epsilon <= integral mu X - mean X s)
  <= exp (- INR m * bernoulli_kl (integral mu X - epsilon) (integral mu X)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular.
  eapply (prob_of_law (iid_represents m law_D));
    [| measurability | intros s; apply Rle_ge].
  now apply chernoff_kl_lower.
Qed.

Theorem measure_hoeffding_lemma a b t : in_range X a b ->
  integral mu (fun z => exp (t * (X z - integral mu X)))
  <= exp (t ^ 2 * (b - a) ^ 2 / 8).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X), <- law_D by (try apply measurable_exp; regular).
  now apply bounded_mgf_le.
Qed.

Theorem measure_chernoff_kl delta :
  in_range X 0 1 -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s =>
    integral mu X <= kl_inverse (mean X s) (ln (1 / delta) / INR m)).
Proof.
  intros range size ? ?. destruct (measure_has_law mu) as [D law_D].
  rewrite <- law_D by regular.
  apply (probably_of_confidence _ _ (iid_represents m law_D)).
  - apply (event_upward _ (fun s => mean X s)); [measurability |].
    intros s s' holds ?. rewrite holds.
    pose proof (mean_between X 0 1 s size range).
    pose proof (mean_between X 0 1 s' size range). apply kl_inverse_mono; lra.
  - apply chernoff_kl; try easy. now apply (measurable_regular mu).
Qed.

Theorem measure_empirical_bernstein delta :
  in_range X 0 1 -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s =>
    integral mu X
    <= mean X s + sqrt (2 * sample_variance X s * ln (2 / delta) / INR m)
       + 7 * ln (2 / delta) / (3 * INR m)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- law_D by regular.
  apply (probably_of_confidence _ _ (iid_represents m law_D));
    [measurability | now apply empirical_bernstein].
Qed.

Theorem measure_test_set y delta :
  measurable_real y -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s =>
    error_probability mu y X <= binomial_inverse (errors y X s) m delta).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (risk_is_probability mu D) by easy.
  apply (probably_of_confidence _ _ (iid_represents m law_D));
    [| now apply test_set].
  apply (event_ext _ (fun s => exists k, errors y X s = INR k /\
           risk D y X <= binomial_inverse (INR k) m delta)).
  - intros s. split; [| now intros (k & -> & ?)].
    destruct (whole_count (fun z => y z * X z <= 0) s) as (k & _ & count).
    exists k. now rewrite <- count.
  - apply event_exists. intros k.
    apply event_and; [apply event_eq |]; measurability.
Qed.

Theorem measure_dkw epsilon : 1 <= INR m -> 0 < epsilon ->
  prob (power mu m) (fun s => epsilon <= sup (fun x =>
    Rabs (prob mu (fun z => X z <= x) - frequency (fun z => X z <= x) s)))
  <= 2 * exp (- 2 * INR m * epsilon ^ 2).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D)).
  - apply (dkw D X); [now apply (measurable_regular_distribution mu) | easy ..].
  - apply event_le; [measurability |]. eapply measurable_ext;
      [| apply (measurable_largest_gap mu _ Rabs m (half_lines_separable X));
         (regular || now right)].
    intros s. apply sup_ext. intros x.
    now rewrite <- law_D, <- (Pr_is_measure mu D) by regular.
  - intros s far. apply Rle_ge. rewrite far. right. apply sup_ext. intros x.
    rewrite (Pr_is_measure mu D) by regular. apply Rabs_minus_sym.
Qed.
End OneVariable.

Section Others.
Context {d} {Z : measurableType d}.

Theorem measure_mcdiarmid_two_sided (mus : nat -> probability Z) m
    (f : sample Z m -> R) c epsilon :
  measurable_real f -> bounded_differences f c ->
  0 <= epsilon -> 0 < sum_squares c m ->
  prob (product mus m)
       (fun s => epsilon <= Rabs (f s - integral (product mus m) f))
  <= 2 * exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof.
  intros. destruct (measures_have_laws mus) as [laws each].
  pose proof (independent_represents mus laws m each) as law_s.
  rewrite <- law_s by (assumption || now apply (bounded_differences_bounded c)).
  eapply (prob_of_law law_s); [| measurability | intros s; apply Rle_ge].
  now apply mcdiarmid_two_sided.
Qed.

Theorem measure_l1_deviation (mu : probability Z) (Y : Z -> nat) m N epsilon :
  (forall k, measurable_event (fun z => Y z = k)) -> outcomes_below Y N ->
  1 <= INR m -> 2 <= INR N -> 0 <= epsilon ->
  prob (power mu m) (fun s => epsilon <= sum_below N (fun k =>
    Rabs (frequency (fun z => Y z = k) s - prob mu (fun z => Y z = k))))
  <= (2 ^ N - 2) * exp (- INR m * epsilon ^ 2 / 2).
Proof.
  intros events **. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D)).
  - now apply (l1_deviation D Y).
  - apply event_le; [measurability |]. clear - events.
    induction N as [| k IH]; cbn [sum_below]; [apply measurable_const |].
    apply measurable_add; [| easy]. specialize (events k).
    set (A z := Y z = k) in *. measurability.
  - intros s far. apply Rle_ge. rewrite far. right. apply sum_below_ext.
    intros k _. now rewrite (Pr_is_measure mu D).
Qed.
End Others.
