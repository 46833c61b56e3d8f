(** * The tails of Vapnik and Chervonenkis

    In general, use the Rademacher bound at the [delta] that we claim. Its two
    terms are [x] and [y] with [x^2/4 + y^2 = epsilon^2/5], so their sum is at
    most [epsilon].

    A member with no error on the sample, and risk at least [epsilon], errs
    [m epsilon / 2] times on a second sample with probability at least a half.
    If points are exchanged at random between the two samples, each error falls
    in the second with probability a half. On both samples together there are
    only [growth F (2 m)] members to consider. *)

From Symbounds Require Export DefinitionsClasses Markov VC FiniteClass.

Lemma member_pick {Z m} x (sigma : sample bool m) (s s' : sample Z m) :
  member x (pick sigma s s') -> member x s \/ member x s'.
Proof.
  induction sigma as [| k b sigma IH]; [easy |].
  rewrite (sample_S s), (sample_S s'). specialize (IH (older s) (older s')).
  destruct b; cbn; tauto.
Qed.

Lemma joined_sample {Z n m} (s : sample Z n) (s' : sample Z m) :
  exists t : sample Z (n + m), forall z,
    member z s \/ member z s' -> member z t.
Proof.
  induction s as [| k z s [t IH]]; [exists s' | exists (z ::: t)]; cbn;
    firstorder.
Qed.

Section Tails.
Context {Z I : Type} (D : law Z) (y : Z -> R) (F : I -> Z -> R) (m : nat).

Lemma vc_tail_strict epsilon :
  sign_valued y -> inhabited I -> binary_class F -> margin_swappable D y F m ->
  1 <= INR m -> 0 <= epsilon ->
  Pr (iid D m) (fun s => largest_risk_gap D y F s > epsilon)
  <= growth F m * exp (- 2 * INR m * epsilon ^ 2 / 5).
Proof.
  intros labels nonempty two_valued exchange size nonneg.
  destruct (growth_range F m (law_inhabited D) nonempty two_valued) as [some _].
  pose proof (exp_pos (- 2 * INR m * epsilon ^ 2 / 5)).
  set (delta := growth F m * _).
  destruct (Rle_lt_dec 1 delta) as [vacuous | useful].
  { rewrite <- vacuous. apply Pr_range. }
  assert (positive : 0 < delta) by (unfold delta; nra).
  set (u := sqrt (2 * ln (growth F m) / INR m)).
  set (v := sqrt (ln (1 / delta) / (2 * INR m))).
  assert (complexity : rad D F m <= u).
  { apply rad_le; [routine .. |]. intros s. now apply massart_growth. }
  assert (squares : u ^ 2 / 4 + v ^ 2 = epsilon ^ 2 / 5).
  { pose proof (ln_nonneg _ some). pose proof (ln_div_nonneg 1 delta positive).
    unfold u, v. rewrite !pow2_sqrt by (apply div_nonneg; lra).
    rewrite ln_div, ln_1 by lra. unfold delta. rewrite ln_mult, ln_exp by lra.
    field. lra. }
  assert (u + v <= epsilon) by (pose proof (pow2_ge_0 (u / 2 - 2 * v)); nra).
  pose proof (binary D y F m delta) as likely.
  rewrite with_confidence_iff in likely. rewrite <- likely by easy.
  apply Pr_mono. intros s far holds.
  apply (Rgt_not_le _ _ far), sup_le; [easy |].
  intros i. specialize (holds i). fold v in holds. lra.
Qed.

Lemma largest_risk_gap_tail epsilon :
  sign_valued y -> inhabited I -> binary_class F -> margin_swappable D y F m ->
  1 <= INR m -> 0 <= epsilon ->
  Pr (iid D m) (fun s => largest_risk_gap D y F s >= epsilon)
  <= growth F m * exp (- 2 * INR m * epsilon ^ 2 / 5).
Proof.
  intros labels nonempty two_valued exchange size [positive | <-].
  - set (bound e := growth F m * exp (- 2 * INR m * e ^ 2 / 5)).
    eapply (le_at_limit bound _ 0); unfold bound;
      [cbn [pow]; differentiate; lra | easy |].
    intros e inside. rewrite <- vc_tail_strict by routine.
    apply Pr_mono. intros. lra.
  - destruct (growth_range F m (law_inhabited D) nonempty two_valued).
    replace (_ / 5) with 0 by lra. rewrite exp_0.
    transitivity 1; [apply Pr_range | lra].
Qed.

Theorem vc_tail epsilon :
  sign_valued y -> inhabited I -> binary_class F -> margin_swappable D y F m ->
  1 <= INR m -> 0 <= epsilon ->
  Pr (iid D m) (fun s => exists i,
    risk D y (F i) - emp_risk y (F i) s >= epsilon)
  <= growth F m * exp (- 2 * INR m * epsilon ^ 2 / 5).
Proof.
  intros. rewrite <- largest_risk_gap_tail by easy. apply Pr_mono.
  intros s [i far]. apply (Rge_trans _ _ _) with (2 := far), Rle_ge.
  apply (le_sup (fun i => risk D y (F i) - emp_risk y (F i) s)).
  unfold risk, emp_risk, mean, error. boundedness.
Qed.

(** The textbook's event is part of that one. *)
Lemma le_largest_risk_gap i (s : sample Z m) :
  risk D y (F i) - emp_risk y (F i) s <= largest_risk_gap D y F s.
Proof.
  apply (le_sup (fun i => risk D y (F i) - emp_risk y (F i) s)). boundedness.
Qed.

(** ** No error on the sample *)

Lemma Pr_errors_apart h (s s' : sample Z m) c :
  Pr (signs m) (fun sigma => errors y h (pick sigma s s') = 0 /\
                             c <= errors y h (pick sigma s' s))
  <= exp (- c * ln 2).
Proof.
  pose proof ln_lt_2. revert c. unfold Pr, errors.
  induction s as [| k z s IH]; intros c.
  { cbn. apply indicator_le; [apply exp_nonneg |]. intros [_ ?].
    rewrite <- exp_0. apply exp_le. nra. }
  assert (part : forall a b, a = 0 \/ a = 1 -> signs k (fun sigma => indicator
      (a + total (error y h) (pick sigma s (older s')) = 0 /\
       c <= b + total (error y h) (pick sigma (older s') s)))
    <= (1 - a) * exp (- (c - b) * ln 2)).
  { intros a b [-> | ->].
    - rewrite Rminus_0_r, Rmult_1_l, <- (IH (older s')).
      apply Pr_mono. intros. lra.
    - replace (_ * exp _) with 0 by ring. right. apply Pr_impossible.
      intros sigma. pose proof (total_nonneg (error y h)
        (pick sigma s (older s')) (fun z => proj1 (indicator_range _))). lra. }
  assert (bit : forall x, error y h x = 0 \/ error y h x = 1).
  { intros x. unfold error, indicator. destruct decide; auto. }
  assert (exp (- (c - 1) * ln 2) = 2 * exp (- c * ln 2)).
  { rewrite <- (exp_ln 2) at 2 by lra. rewrite <- exp_plus. f_equal. ring. }
  rewrite signs_S. cbn [pick total newest older].
  pose proof (exp_pos (- c * ln 2)).
  generalize (part _ (error y h (newest s')) (bit z))
             (part _ (error y h z) (bit (newest s'))).
  destruct (bit z) as [-> | ->], (bit (newest s')) as [-> | ->];
    rewrite ?Rminus_0_r; lra.
Qed.

Lemma Pr_overfits_le c : binary_class F -> overfit_swappable D y F m ->
  iid D m (fun s => Pr (iid D m) (overfits y F c s))
  <= growth F (2 * m) * exp (- c * ln 2).
Proof.
  intros two_valued exchange.
  rewrite <- (expect_const (signs m) (iid D m _)).
  rewrite <- (expect_ext _ _ _ (exchange c)), signs_commute by boundedness.
  apply expect_le; [boundedness |]. intros s. unfold Pr.
  rewrite signs_commute by boundedness.
  apply expect_le; [boundedness |]. intros s'.
  replace (2 * m)%nat with (m + m)%nat by lia.
  destruct (joined_sample s s') as [t joined].
  destruct (vectors_at_most_growth F t two_valued) as (l & few & covers).
  rewrite <- (Rmult_le_compat_r _ _ _ (exp_nonneg _) few).
  rewrite <- (Pr_exists_le (signs m) _ _ l
                (fun j _ => Pr_errors_apart (F j) s s' c)).
  apply Pr_mono. intros sigma [i apart].
  destruct (covers i) as (j & listed & same). exists j. split; [easy |].
  unfold errors in *. rewrite <- !(total_ext (error y (F i)) (error y (F j)));
    [easy | ..]; intros z ?%member_pick; unfold error;
    rewrite same by (apply joined; tauto); easy.
Qed.

(** By Cantelli's inequality, as the variance is at most the mean. *)
Lemma Pr_many_errors h : 4 <= INR m * risk D y h ->
  1 / 2 <= Pr (iid D m) (fun s => INR m * risk D y h / 2 <= errors y h s).
Proof.
  set (p := risk D y h). intros many. set (X z := - error y h z).
  assert (centre : D X = - p) by (apply expect_opp; boundedness).
  assert (moments : mean_and_variance D X (D X) p).
  { apply bounded_mean_and_variance; [unfold X; boundedness |].
    pose proof (expect_square_distance D X 0 ltac:(unfold X; boundedness)).
    enough (D (fun z => (X z - 0) ^ 2) = p)
      by (pose proof (pow2_ge_0 (D X - 0)); unfold variance_at_most; lra).
    apply expect_ext. intros z. unfold X, error, indicator.
    destruct decide; ring. }
  enough (few : Pr (iid D m) (fun s =>
                  ~ INR m * p / 2 <= errors y h s) <= 1 / 2)
    by (rewrite Pr_not in few; lra).
  etransitivity; [| etransitivity].
  2: apply (cantelli _ _ _ _ (INR m * p / 2)
              (total_mean_and_variance _ _ _ _ m moments)); lra.
  - apply Pr_mono. intros s. rewrite centre. unfold X, errors.
    rewrite total_opp. lra.
  - apply div_le_iff; nra.
Qed.

Lemma one_function_of_growth n : binary_class F -> growth F (S n) < 2 ->
  forall i j, F i = F j.
Proof.
  intros two_valued small i j. extensionality z.
  assert (t : sample Z n) by (clear - z; induction n; now constructor).
  destruct (vectors_at_most_growth F (z ::: t) two_valued)
    as (l & few & covers).
  destruct (covers i) as (a & ? & first), (covers j) as (b & ? & second).
  rewrite first, second by now left.
  destruct l as [| c [| d l]]; [easy | cbn in *; intuition congruence |].
  cbn [length] in few. rewrite !S_INR in few.
  pose proof (pos_INR (length l)). lra.
Qed.

Let fooled epsilon (s : sample Z m) :=
  exists i, emp_risk y (F i) s = 0 /\ risk D y (F i) >= epsilon.

Let fooled_errors epsilon s : 1 <= INR m -> fooled epsilon s ->
  exists i, errors y (F i) s = 0 /\ epsilon <= risk D y (F i).
Proof.
  intros size (i & none & bad). exists i. unfold errors, emp_risk in *.
  rewrite total_of_mean, none by easy. lra.
Qed.

Let fooled_by_one epsilon : (forall i j, F i = F j) -> 1 <= INR m ->
  Pr (iid D m) (fooled epsilon) <= exp (- (INR m * epsilon)).
Proof.
  intros same size.
  destruct (classic (exists i, epsilon <= risk D y (F i))) as [[i bad] | none].
  - transitivity (exp (- (INR m * risk D y (F i)))); [| apply exp_le; nra].
    rewrite <- (Pr_no_loss_le D _ (errors_in_range y F i)). apply Pr_mono.
    intros s (j & ? & _)%fooled_errors; [now rewrite (same i j) | easy].
  - rewrite Pr_impossible; [apply exp_nonneg |].
    intros s (j & _ & ?)%fooled_errors; eauto.
Qed.

Theorem vc_realizable epsilon :
  inhabited I -> binary_class F -> overfit_swappable D y F m ->
  1 <= INR m -> 0 <= epsilon ->
  Pr (iid D m) (fun s => exists i,
    emp_risk y (F i) s = 0 /\ risk D y (F i) >= epsilon)
  <= 2 * growth F (2 * m) * Rpower 2 (- INR m * epsilon / 2).
Proof.
  intros nonempty two_valued exchange size nonneg.
  fold (fooled epsilon). unfold Rpower. set (c := INR m * epsilon / 2).
  replace (- INR m * epsilon / 2) with (- c) by (unfold c; lra).
  pose proof (exp_pos (- c * ln 2)). pose proof ln_lt_2.
  destruct (Rle_lt_dec 2 c) as [large | small].
  { pose proof (Pr_overfits_le c two_valued exchange).
    enough (Pr (iid D m) (fooled epsilon) / 2
            <= iid D m (fun s => Pr (iid D m) (overfits y F c s))) by lra.
    unfold Pr at 1. rewrite <- expect_div by boundedness.
    apply expect_mono; try boundedness. intros s. unfold indicator.
    destruct decide as [(i & none & bad)%fooled_errors | _]; [| easy |].
    - rewrite (Pr_many_errors (F i)) by (unfold c in *; nra).
      apply Pr_mono. intros s' many. exists i. unfold c. nra.
    - pose proof (Pr_range (iid D m) (overfits y F c s)). lra. }
  destruct (Rle_lt_dec 2 (growth F (2 * m))) as [several | one].
  - assert (quarter : exp (- ln 2) * exp (- ln 2) <= exp (- c * ln 2)).
    { rewrite <- exp_plus. apply exp_le. nra. }
    rewrite exp_Ropp, exp_ln in quarter by lra.
    transitivity 1; [apply Pr_range | nra].
  - destruct (growth_range F (2 * m) (law_inhabited D) nonempty two_valued).
    rewrite fooled_by_one; [| | easy].
    + transitivity (exp (- c * ln 2)); [apply exp_le | nra].
      pose proof (ln_below_tangent 2). assert (0 <= c) by (unfold c; nra).
      replace (INR m * epsilon) with (2 * c) by (unfold c; lra). nra.
    + apply (INR_le 1) in size.
      apply (one_function_of_growth (2 * m - 1) two_valued).
      now replace (S (2 * m - 1)) with (2 * m)%nat by lia.
Qed.
End Tails.
