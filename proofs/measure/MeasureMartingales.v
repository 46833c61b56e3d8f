(** * Martingale bounds, for probability measures on paths

    [paths m] is the distribution of the first [m] points, and [next k past] a
    regular conditional distribution of the next. Laws that represent those
    conditional distributions have a [process] that represents [paths], by
    induction. The product measures are an instance. That every sequence of
    kernels has its [paths] is not proved. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer Azuma Ville.
Set Bullet Behavior "Strict Subproofs".

Section Paths.
Context {d} {Z : measurableType d}.

(** This is part of the statements. *)
Definition conditional_measures (paths : forall k, probability (samples Z k))
    (next : forall k, sample Z k -> probability Z) :=
  forall k (f : sample Z (S k) -> R), measurable_real f -> bounded f ->
    let given (past : sample Z k) :=
      integral (next k past) (fun z => f (z ::: past)) in
    measurable_real given /\ integral (paths (S k)) f
    = integral (paths k) given.

Example independent_points (mus : nat -> probability Z) :
  conditional_measures (product mus) (fun k _ => mus k).
Proof.
  intros k f ? ?. destruct (measures_have_laws mus) as [laws each].
  pose proof (independent_represents mus laws k each) as earlier.
  pose proof (each k) as last. cbv zeta.
  replace (fun past : sample Z k => integral _ _)
    with (fun past : sample Z k => laws k (fun z => f (z ::: past)))
    by (extensionality past; apply last; regular).
  split; [measurability |].
  rewrite <- earlier, <- (independent_represents mus laws (S k) each)
    by regular.
  apply (measures_commute last earlier (fun z s => f (z ::: s))); regular.
Qed.

Lemma measurable_by_newest {k} (f : sample Z (S k) -> R) :
  measurable_real (fun s : sample Z (S k) => f (newest s ::: older s)) ->
  measurable_real f.
Proof. apply measurable_ext. intros s. now rewrite <- sample_S. Qed.

Lemma measurable_at_start (f : sample Z 0 -> R) : measurable_real f.
Proof.
  apply (measurable_ext _ (fun _ => f no_points)); [| apply measurable_const].
  intros s. now rewrite (sample_0 s).
Qed.

Lemma measurable_of_older {k} (f : sample Z k -> R) :
  measurable_real f -> measurable_real (fun s : sample Z (S k) => f (older s)).
Proof.
  intros. now apply (measurable_comp f), measurable_older, measurable_id.
Qed.

Lemma measurable_of_step {k} (X : sample Z k -> Z -> R) :
  jointly_measurable X ->
  measurable_real (fun s : sample Z (S k) => X (older s) (newest s)).
Proof.
  intros. apply (measurable_jointly X);
    [easy | apply measurable_older | apply measurable_newest];
    apply measurable_id.
Qed.

Lemma measurable_martingale_total (X : forall k, sample Z k -> Z -> R) :
  (forall k, jointly_measurable (X k)) ->
  forall m, measurable_real (fun s : sample Z m => martingale_total X s).
Proof.
  induction m; [apply measurable_at_start | apply measurable_by_newest].
  apply measurable_add; [now apply measurable_of_step |].
  now apply (measurable_of_older (fun s => martingale_total X s)).
Qed.

Lemma measurable_at_time (M : forall k, sample Z k -> R) k m :
  (forall j, measurable_real (M j)) ->
  measurable_real (fun s : sample Z m => at_time M k s).
Proof.
  intros each. induction m as [| m IH]; [apply measurable_at_start |].
  apply (measurable_ext _ (fun s : sample Z (S m) =>
           if Nat.leb k m then at_time M k (older s) else M (S m) s)).
  - intros s. now rewrite (sample_S s).
  - destruct (Nat.leb k m); [apply (measurable_of_older _ IH) | apply each].
Qed.

Lemma measurable_running_maximum (M : forall k, sample Z k -> R) m :
  (forall j, measurable_real (M j)) ->
  measurable_real (fun s : sample Z m => running_maximum M s).
Proof.
  intros each. induction m as [| m IH]; [apply measurable_at_start |].
  apply (measurable_ext _ (fun s : sample Z (S m) =>
           Rmax (M (S m) s) (running_maximum M (older s)))).
  - intros s. now rewrite (sample_S s).
  - apply measurable_max; [apply each | apply (measurable_of_older _ IH)].
Qed.

Context (paths : forall k, probability (samples Z k)).
Context (next : forall k, sample Z k -> probability Z).
Hypothesis conditional : conditional_measures paths next.

Lemma paths_have_process : exists step,
  (forall k past, represents (next k past) (step k past)) /\
  forall m, represents (paths m) (process step m).
Proof.
  destruct (choice (fun p : {k & sample Z k} => represents (next _ (projT2 p))))
    as [laws each]; [intros; apply measure_has_law |].
  set (step k past := laws (existT _ k past)). exists step.
  assert (steps : forall k past, represents (next k past) (step k past))
    by exact (fun k past => each (existT _ k past)).
  split; [easy |]. induction m as [| m IH]; intros f measurable_f bounded_f.
  - cbn. rewrite <- (integral_const (paths O) (f no_points)). apply f_equal.
    extensionality s. now rewrite (sample_0 s).
  - destruct (conditional m f measurable_f bounded_f) as [inner ->].
    replace (fun past : sample Z m => integral _ _)
      with (fun past : sample Z m => step m past (fun z => f (z ::: past))) in *
      by (extensionality past; apply steps; regular).
    now rewrite <- IH by regular.
Qed.

Theorem measure_ville (M : forall k, sample Z k -> R) m epsilon :
  (forall k, measurable_real (M k)) -> (forall k s, 0 <= M k s) ->
  (forall k past, (k < m)%nat ->
     integral_at_most (next k past) (fun z => M (S k) (z ::: past))
                      (M k past)) ->
  0 < epsilon ->
  prob (paths m) (fun s => epsilon <= running_maximum M s)
  <= M O no_points / epsilon.
Proof.
  intros each **. destruct paths_have_process as (step & steps & whole).
  eapply (prob_of_law (whole m)); [| | intros s; apply Rle_ge].
  - apply ville; [| easy ..]. repeat split; [easy |]. intros k past ?.
    apply (mean_of_integral (steps k past)); [| auto].
    apply (measurable_comp (M (S k))); [easy | measurability].
  - apply event_le; [measurability | now apply measurable_running_maximum].
Qed.

Context (X : forall k, sample Z k -> Z -> R) (m : nat).
Hypothesis joint : forall k, jointly_measurable (X k).

Let totals := measurable_martingale_total X joint.

Let each_step k past : measurable_real (X k past).
Proof.
  apply (measurable_jointly (X k) (fun _ => past) (fun z => z));
    [easy | measurability ..].
Qed.

Theorem measure_azuma c epsilon :
  (forall k past, (k < m)%nat -> integral (next k past) (X k past) = 0 /\
                                 forall z, Rabs (X k past z) <= c k) ->
  0 <= epsilon -> 0 < sum_squares c m ->
  prob (paths m) (fun s => epsilon <= martingale_total X s)
  <= exp (- epsilon ^ 2 / (2 * sum_squares c m)).
Proof.
  intros fair **. destruct paths_have_process as (step & steps & whole).
  eapply (prob_of_law (whole m)); [| | intros s; apply Rle_ge].
  - apply azuma; try easy. intros k past [? ?]%(fair k past).
    rewrite steps; try easy. exists (c k). intros z. now apply Rabs_le_iff.
  - apply event_le; [measurability | apply totals].
Qed.

Theorem measure_azuma_maximal c epsilon :
  (forall k past, (k < m)%nat -> integral (next k past) (X k past) = 0 /\
                                 exists a, in_range (X k past) a (a + c k)) ->
  0 <= epsilon -> 0 < sum_squares c m ->
  prob (paths m) (fun s => epsilon <= largest_partial_sum X s)
  <= exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof.
  intros fair **. destruct paths_have_process as (step & steps & whole).
  eapply (prob_of_law (whole m)); [| | intros s; apply Rle_ge].
  - apply azuma_maximal; try easy. intros k past (? & a & ?)%(fair k past).
    rewrite steps; eauto using in_range_bounded.
  - apply event_le; [measurability | apply measurable_running_maximum, totals].
Qed.

Theorem measure_azuma_intervals c epsilon :
  (forall k past, (k < m)%nat -> integral (next k past) (X k past) = 0 /\
                                 exists a, in_range (X k past) a (a + c k)) ->
  0 <= epsilon -> 0 < sum_squares c m ->
  prob (paths m) (fun s => epsilon <= martingale_total X s)
  <= exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof.
  intros fair **. destruct paths_have_process as (step & steps & whole).
  eapply (prob_of_law (whole m)); [| | intros s; apply Rle_ge].
  - apply azuma_intervals; try easy. intros k past (? & a & ?)%(fair k past).
    rewrite steps; eauto using in_range_bounded.
  - apply event_le; [measurability | apply totals].
Qed.

Theorem measure_subgaussian_anytime sigma C delta :
  (forall k past t, (k < m)%nat ->
     mgf_at_most (next k past) (X k past) 0 t (t ^ 2 * sigma ^ 2 / 2)) ->
  0 < sigma -> 0 < C -> 0 < delta -> delta < 1 ->
  probably (paths m) delta (fun s => forall k,
    partial_sum X k s <= C * sigma ^ 2 * INR k / 2 + ln (1 / delta) / C).
Proof.
  intros. destruct paths_have_process as (step & steps & whole).
  apply (probably_of_confidence _ _ (whole m)).
  - apply event_forall. intros k.
    apply event_le; [apply measurable_at_time, totals | measurability].
  - apply subgaussian_anytime; try easy. intros k past ? t.
    apply (log_mgf_of_integral (steps k past)); auto.
Qed.

(** The bound may depend on the past, so this is a limit of truncations. *)
Lemma measurable_conditional_square k : (forall past, bounded (X k past)) ->
  measurable_real (fun past : sample Z k =>
    integral (next k past) (fun z => X k past z ^ 2)).
Proof.
  intros small. set (square := fun past : sample Z k => integral _ _).
  set (cut n (past : sample Z k) :=
         integral (next k past) (fun z => Rmin (X k past z ^ 2) (INR n))).
  assert (below : forall past n, cut n past <= square past).
  { intros past n. destruct (measure_has_law (next k past)) as [D law_D].
    pose proof (bounded_pow _ 2 (small past)).
    pose proof (bounded_truncation _ 0 (INR n)
                  (fun z => pow2_ge_0 (X k past z))).
    pose proof (measurable_pow _ 2 (each_step k past)).
    unfold cut, square. rewrite <- !law_D by (easy || measurability).
    apply expect_mono; auto using Rmin_l. }
  apply (measurable_ext _ (fun past => sup (fun n => cut n past))).
  - intros past. destruct (bounded_pow _ 2 (small past)) as [B range].
    destruct (INR_unbounded B) as [n large].
    pose proof (sup_between (fun n => cut n past) _ n (below past))
      as reached.
    assert (same : (fun z => Rmin (X k past z ^ 2) (INR n))
                   = (fun z => X k past z ^ 2)).
    { apply functional_extensionality. intros z. specialize (range z).
      apply Rmin_left. lra. }
    unfold cut at 1 in reached. rewrite same in reached.
    destruct reached. now apply Rle_antisym.
  - apply measurable_sup; [eauto |]. intros n.
    apply (conditional k (fun s =>
             Rmin (X k (older s) (newest s) ^ 2) (INR n))).
    + pose proof (measurable_pow _ 2 (measurable_of_step _ (joint k))).
      measurability.
    + apply (bounded_truncation _ 0). intros s. apply pow2_ge_0.
Qed.

Theorem measure_freedman V b epsilon :
  let variance k past (_ : Z) :=
    integral (next k past) (fun z => X k past z ^ 2) in
  (forall k past, bounded (X k past)) ->
  (forall k past, (k < m)%nat ->
     integral (next k past) (X k past) = 0 /\ forall z, X k past z <= b) ->
  0 <= epsilon -> 0 < V -> 0 < b ->
  prob (paths m) (fun s => exists k,
    partial_sum variance k s <= V /\ epsilon <= partial_sum X k s)
  <= exp (- (V / b ^ 2) * ((1 + b * epsilon / V) * ln (1 + b * epsilon / V)
                           - b * epsilon / V)).
Proof.
  intros variance small fair **.
  destruct paths_have_process as (step & steps & whole).
  eapply (prob_of_law (whole m)).
  - apply (freedman step X); try easy. intros k past [centred ?]%(fair k past).
    rewrite <- (steps k past) in centred by easy. repeat split; try easy.
    intros z. now rewrite centred, Rminus_0_r.
  - apply event_exists. intros k. apply event_and; apply event_le;
      try apply measurable_const; apply measurable_at_time; [| easy].
    apply measurable_martingale_total. intros j.
    apply (measurable_comp (fun past : sample Z j =>
             integral (next j past) (fun z => X j past z ^ 2)) fst);
      [| apply (measurable_fst (fun p => p)), measurable_id].
    now apply measurable_conditional_square.
  - intros s (k & calm & ?). exists k. split; [| lra]. rewrite <- calm. right.
    apply (f_equal (fun v => partial_sum v k s)). extensionality j.
    extensionality past. extensionality z.
    apply steps; [now apply measurable_pow | now apply bounded_pow].
Qed.
End Paths.
