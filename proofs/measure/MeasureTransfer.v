(** * From a law to a measure

    A theorem about every law holds for one that represents a given measure.
    [prob_of_law] and [probably_of_law] then restate it, once its event is
    measurable. The other lemmas show that for the events that are not built
    from arithmetic alone, and discharge two more hypotheses. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureMeans MeasureBounds.
From Symbounds Require Export RegularDistributions Subgaussian VCTails.
Set Bullet Behavior "Strict Subproofs".

Section Transfer.
Context {d} {Z : measurableType d} {mu : probability Z} {D : law Z}.
Hypothesis law_D : represents mu D.
Implicit Types A B : Z -> Prop.

Lemma prob_of_law A B p :
  Pr D B <= p -> measurable_event A -> (forall z, A z -> B z) -> prob mu A <= p.
Proof.
  intros rare ? ?. rewrite <- rare, <- (Pr_is_measure mu D) by easy.
  now apply Pr_mono.
Qed.

Lemma probably_of_law A B delta :
  with_confidence D delta B -> measurable_event B -> (forall z, B z -> A z) ->
  probably mu delta A.
Proof. intros. apply (probably_iff_confidence _ _ law_D). now exists B. Qed.
End Transfer.

Section Events.
Context {d} {Z : measurableType d}.
Implicit Types f g : Z -> R.

Lemma event_eq f g : measurable_real f -> measurable_real g ->
  measurable_event (fun z => f z = g z).
Proof.
  intros. apply (event_ext _ (fun z => f z <= g z /\ g z <= f z));
    [intros; lra | measurability].
Qed.

Lemma event_forall_finite {I} (A : I -> Z -> Prop) N :
  count_at_most I N -> (forall i, measurable_event (A i)) ->
  measurable_event (fun z => forall i, A i z).
Proof.
  intros (l & _ & all) each.
  apply (event_ext _ (fun z => forall i, In i l -> A i z)); [split; auto |].
  clear all. induction l as [| j l IH].
  - apply (event_ext _ (fun _ => True)); [easy | apply event_const].
  - eapply event_ext; [| apply (event_and _ _ (each j) IH)].
    intros z. cbn. intuition (subst; auto).
Qed.

Lemma event_exists_finite {I} (A : I -> Z -> Prop) N :
  count_at_most I N -> (forall i, measurable_event (A i)) ->
  measurable_event (fun z => exists i, A i z).
Proof.
  intros finite each. apply (event_ext _ (fun z => ~ forall i, ~ A i z)).
  - split; [intros [i ?] none; now apply (none i) | apply not_all_not_ex].
  - apply event_not, (event_forall_finite _ N finite). auto using event_not.
Qed.

Lemma measurable_maximum {I} (X : I -> Z -> R) N :
  inhabited I -> count_at_most I N -> measurable_class X ->
  measurable_real (fun z => sup (fun i => X i z)).
Proof.
  intros nonempty finite members. apply measurable_levels. intros c.
  apply (event_ext _ (fun z => exists i, c < X i z)).
  - intros z. split.
    + destruct (sup_attained (fun i => X i z) N) as [i ->]; eauto.
    + intros [i ?]. destruct finite as (l & _ & all).
      destruct (finite_maximum (fun i => X i z) l nonempty) as [j top].
      pose proof (sup_between _ _ i (fun i => top i (all i))). lra.
  - apply (event_exists_finite _ N finite). intros i.
    now apply measurable_levels.
Qed.

Lemma event_upward (A : Z -> Prop) f : measurable_real f ->
  (forall z z', A z -> f z <= f z' -> A z') -> measurable_event A.
Proof.
  intros ? upward. destruct (classic (exists z, A z)) as [[z ?] | empty].
  2: { apply (event_ext _ (fun _ => False)); [| apply event_const].
       split; [eauto | easy]. }
  destruct (cofinal_sequence (fun x => exists z, A z /\ x = - f z))
    as (t & _ & inside & reaches); [eauto |].
  apply (event_ext _ (fun z => exists n, - f z <= t n)); [| measurability].
  intros z'. split; [eauto |]. intros [n ?].
  destruct (inside n) as (x & (z'' & ? & ->) & ?). apply (upward z''); routine.
Qed.

(** [phi] is the identity or the absolute value. *)
Lemma measurable_largest_gap {I} (mu : probability Z) (G : I -> Z -> R) phi m :
  separable_class G -> measurable_class G -> bounded_class G ->
  phi = (fun x => x) \/ phi = Rabs ->
  measurable_real (fun s : sample Z m =>
    sup (fun i => phi (integral mu (G i) - mean (G i) s))).
Proof.
  intros [index limits] members bounded_G shape.
  destruct (measure_has_law mu) as [D law_D].
  assert (finite : forall s : sample Z m,
    bounded (fun i => phi (integral mu (G i) - mean (G i) s))).
  { intros s. apply (bounded_ext _ (fun i => phi (D (G i) - mean (G i) s))).
    - intros i. now rewrite law_D by (apply members || boundedness).
    - destruct shape as [-> | ->]; boundedness. }
  apply (measurable_ext _ (fun s =>
    sup (fun k => phi (integral mu (G (index k)) - mean (G (index k)) s)))).
  - intros s. apply (sup_of_limits _ index (finite s)). intros i.
    destruct (limits i) as [k limit], bounded_G as [M range]. exists k.
    apply (limit_lipschitz phi 1 _ _ Rlt_0_1).
    { intros u v. destruct shape as [-> | ->]; split_Rabs; lra. }
    apply CV_minus; [| now apply limit_mean].
    apply (dominated_limit mu _ _ (fun _ => M) 1); try easy.
    + apply bounded_integrable; regular.
    + intros n z. specialize (range (index (k n)) z). split_Rabs; lra.
  - apply measurable_sup.
    + intros s. apply bounded_above, (bounded_comp _ index (finite s)).
    + destruct shape as [-> | ->]; measurability.
Qed.

Lemma half_lines_separable (X : Z -> R) :
  separable_class (fun x z => indicator (X z <= x)).
Proof.
  exists rational. intros x.
  destruct (choice (fun n k => Rabs (rational k - (x + mesh n)) <= mesh n))
    as [k near]; [intros n; apply rational_dense, mesh_positive |].
  exists k. intros z eta slack.
  enough (exists N, forall n, (N <= n)%nat ->
            X z <= rational (k n) <-> X z <= x) as [N same].
  { exists N. intros n ?%same. change (Rabs (indicator (X z <= rational (k n))
                                             - indicator (X z <= x)) < eta).
    unfold indicator. do 2 destruct decide; try tauto; split_Rabs; lra. }
  destruct (Rle_lt_dec (X z) x).
  - exists O. intros n _. generalize (near n). rewrite Rabs_le_iff. lra.
  - destruct (mesh_vanishes 2 (X z - x)) as [N fine]; [lra |].
    exists N. intros n ?%fine. generalize (near n). rewrite Rabs_le_iff. lra.
Qed.

(** The event that a bound holds at every allowed margin. *)
Lemma event_all_margins {m} y h (allowed : R -> Prop) c
    (T t : sample Z m -> R) :
  measurable_real y -> measurable_real h ->
  measurable_real T -> measurable_real t ->
  measurable_event (fun s => forall rho, allowed rho ->
    c rho <= emp_margin_loss y rho h s + / rho * T s + t s).
Proof.
  intros. set (J := {rho | allowed rho}).
  destruct (classic (inhabited J)) as [nonempty | empty].
  2: { apply (event_ext _ (fun _ => True)); [| apply event_const].
       split; [easy |]. intros _ rho yes. destruct empty.
       constructor. now exists rho. }
  destruct (linear_limits (euclidean_separable 1)
    (fun (j : J) _ => / proj1_sig j) (fun j => c (proj1_sig j)) nonempty)
    as [index limits].
  set (rho k := proj1_sig (index k)).
  apply (event_ext _ (fun s => forall k,
    c (rho k) <= emp_margin_loss y (rho k) h s + / rho k * T s + t s));
    [| measurability].
  intros s. split; [intros all k; apply all, (proj2_sig (index k)) |].
  intros countable r yes.
  destruct (limits (exist _ r yes)) as (k & numbers & slopes).
  assert (scaled : forall x, Un_cv (fun n => / rho (k n) * x) (/ r * x)).
  { intros x. specialize (slopes (fun _ => x)). cbn in slopes.
    rewrite Rplus_0_r in slopes. revert slopes. apply Un_cv_ext.
    intros n. apply Rplus_0_r. }
  apply (Rle_cv_lim (fun n => countable (k n)) numbers).
  apply CV_plus, limit_const. apply CV_plus, scaled. apply limit_mean. intros z.
  assert (unit : forall a, ramp_loss y a h z = ramp 1 (/ a * (y z * h z))).
  { intros a. unfold ramp_loss, ramp. do 2 f_equal. lra. }
  rewrite unit. apply (Un_cv_ext _ _ (fun n => eq_sym (unit (rho (k n))))).
  apply (limit_lipschitz _ (/ 1));
    [lra | apply ramp_lipschitz; lra | apply scaled].
Qed.
End Events.

Section Hypotheses.
Context {d} {Z : measurableType d} (mu : probability Z) (D : law Z).
Hypothesis law_D : represents mu D.

Lemma measurable_regular_distribution X :
  measurable_real X -> regular_distribution D X.
Proof.
  intros. apply continuous_regular_distribution.
  intros A rising half_lines delta.
  apply (Pr_increasing_le mu D law_D); [| easy].
  intros n. destruct (half_lines n) as [x [-> | ->]]; measurability.
Qed.

Lemma separable_overfit_swappable {I} y (F : I -> Z -> R) m :
  separable_class F -> measurable_class F -> binary_class F ->
  measurable_real y -> overfit_swappable D y F m.
Proof.
  intros [index dense]%separable_dense members two_valued ? c sigma.
  apply (measure_exchange mu D law_D sigma
           (fun s s' => indicator (overfits y F c s s'))); [| boundedness].
  apply measurable_indicator.
  apply (event_ext _ (fun p =>
           overfits y (fun k => F (index k)) c (fst p) (snd p))).
  - intros [s s'].
    split; [intros [i apart] | intros [k ?]; now exists (index k)].
    destruct (joined_sample s s') as [t joined], (members_listed t)
      as [l listed].
    destruct (dense i l 1 Rlt_0_1) as [k near]. exists k.
    assert (same : forall z, member z s \/ member z s' ->
                             error y (F (index k)) z = error y (F i) z).
    { intros z close%joined%listed%near. unfold error. do 3 f_equal.
      destruct (two_valued i z), (two_valued (index k) z); split_Rabs; lra. }
    unfold errors in *. cbn [fst snd] in *.
    now rewrite !(total_ext (error y (F (index k))) (error y (F i))) by auto.
  - apply event_exists. intros k. apply event_and; [apply event_eq |];
      measurability.
Qed.
End Hypotheses.
