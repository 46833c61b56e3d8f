(** * Step lemmas: tail bounds for any mean

    Each puts the indicator of the event below a line, a parabola or an
    exponential. *)

From Symbounds Require Export Functionals.
From Symbounds Require Import LinksSums LinksMeans ElementaryBounds
  PacBayesLinear.

Theorem chance_of_complement (B : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) :
  expectation C L -> C (fun x => indicator (B x)) ->
  C (fun x => indicator (~ (B x))) /\
  L (fun x => indicator (~ (B x))) = 1 - L (fun x => indicator (B x)).
Proof.
  intros mean admitted.
  apply (valued_as (proj1 mean) _ _ _ _ (valued_line mean 1 (-1) _ admitted));
    intros; by_indicators.
Qed.

Lemma valued_parabola {C L} f q r : expectation C L -> C f ->
  C (fun x => (f x - L f) ^ 2) ->
  @valued C L (fun x => (f x - L f) ^ 2 + q * (f x - L f) + r)
    (L (fun x => (f x - L f) ^ 2) + r).
Proof.
  intros mean admitted squares%(@valued_own C L).
  apply (valued_as (proj1 mean) _ _ _ _ (valued_sum (proj1 mean) _ _ _ _ squares
    (valued_line mean (r - q * L f) q f admitted))); intros; ring.
Qed.

Theorem variance_on_a_range (a b : R) (C : (R -> R) -> Prop) (L : (R -> R) -> R)
    (f : R -> R) :
  expectation C L -> C f -> C (fun x => (f x - L f) ^ 2) ->
  (forall x, anything x -> a <= f x) -> (forall x, anything x -> f x <= b) ->
  L (fun x => (f x - L f) ^ 2) <= (b - a) ^ 2 / 4.
Proof.
  intros mean admitted squares low high.
  enough (L (fun x => (f x - L f) ^ 2) + (L f - a) * (L f - b) <= 0)
    by (pose proof (pow2_ge_0 (2 * L f - a - b)); lra).
  apply (valued_le (proj1 mean) _ _ _ _
    (valued_parabola f (2 * L f - a - b) _ mean admitted squares)
    (valued_zero (proj1 mean))).
  intros x ?. assert (0 <= (f x - a) * (b - f x)); [| lra].
  assert (a <= f x <= b) by auto. nra.
Qed.

Lemma chance_below {C L} {B : R -> Prop} {f v} c : expectation C L ->
  C (fun x => indicator (B x)) -> @valued C L f v -> 0 < c ->
  (forall x, 0 <= f x) -> (forall x, B x -> c <= f x) ->
  L (fun x => indicator (B x)) <= v / c.
Proof.
  intros [linear _] event%(@valued_own C L) own ? nonneg large.
  apply le_div_iff; [easy |]. rewrite Rmult_comm.
  apply (valued_le linear _ _ _ _ (valued_multiple linear c _ _ event) own).
  intros x _. specialize (nonneg x). specialize (large x). by_indicators.
  intuition lra.
Qed.

Theorem markov_for_means (c : R) (B : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> c <= f x) ->
  expectation C L -> C f -> (forall x, anything x -> 0 <= f x) -> 0 < c ->
  L (fun x => indicator (B x)) <= L f / c.
Proof.
  intros event large mean own%(@valued_own C L) nonneg ?.
  apply (chance_below c mean event own); try easy. intros. now apply nonneg.
Qed.

Theorem chebyshev_for_means (c : R) (B : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> c <= Rabs (f x - L f)) ->
  expectation C L -> C f -> C (fun x => (f x - L f) ^ 2) -> 0 < c ->
  L (fun x => indicator (B x)) <= L (fun x => (f x - L f) ^ 2) / c ^ 2.
Proof.
  intros event far mean _ squares%(@valued_own C L) ?.
  apply (chance_below _ mean event squares); [nra | intros; apply pow2_ge_0 |].
  intros x ?%far. rewrite <- (pow2_abs (_ - _)). nra.
Qed.

Theorem cantelli_for_means (c p : R) (B : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> c <= p * (f x - L f)) ->
  expectation C L -> C f -> C (fun x => (f x - L f) ^ 2) -> 0 < c ->
  p ^ 2 = 1 -> L (fun x => indicator (B x))
  <= L (fun x => (f x - L f) ^ 2) / (L (fun x => (f x - L f) ^ 2) + c ^ 2).
Proof.
  intros event far mean admitted squares ? unit.
  assert (nonneg : 0 <= L (fun x => (f x - L f) ^ 2)).
  { apply (is_positive _ _ _ (proj1 mean)); auto using pow2_ge_0. }
  pose proof (fun u => valued_parabola f (2 * u * p) (u ^ 2) mean admitted
    squares) as shifted.
  set (v := L (fun x => (f x - L f) ^ 2)) in *.
  assert (0 <= v / c) by (apply le_div_iff; lra).
  assert (square : forall y u, y ^ 2 + 2 * u * p * y + u ^ 2
                               = (p * y + u) ^ 2).
  { intros. rewrite <- (Rmult_1_l (y ^ 2)), <- unit. ring. }
  replace (v / (v + c ^ 2)) with ((v + (v / c) ^ 2) / (c + v / c) ^ 2)
    by (field; nra).
  apply (chance_below _ mean event (shifted (v / c))); [nra | |]; intros x;
    rewrite square; [apply pow2_ge_0 |].
  intros ?%far. apply pow_incr. lra.
Qed.

(** ** Sums of independent terms *)

Section Moments.
Context {C L} (mean : expectation C L) (f : R -> R).
Let linear := proj1 mean.

Definition moment_below t K :=
  C (fun x => exp (t * f x)) /\ L (fun x => exp (t * f x)) <= exp K.

Lemma tilted_below t K : moment_below t K ->
  exists v, @valued C L (fun x => exp (t * f x - K)) v /\ v <= 1.
Proof.
  intros [own%(@valued_own C L) below].
  exists (L (fun x => exp (t * f x)) / exp K). split.
  - apply (valued_as linear _ _ _ _ (valued_multiple linear (/ exp K) _ _ own));
      intros; unfold Rminus, Rdiv; rewrite ?exp_plus, ?exp_Ropp; ring.
  - apply div_le_iff; [apply exp_pos | lra].
Qed.

Context {B : R -> Prop} (event : C (fun x => indicator (B x))).

Lemma one_tail t K u : moment_below t K ->
  (forall x, B x -> - u <= t * f x - K) ->
  L (fun x => indicator (B x)) <= exp u.
Proof.
  intros (v & own & ?)%tilted_below far. eapply Rle_trans.
  - apply (chance_below (exp (- u)) mean event own);
      auto using exp_pos, exp_nonneg, exp_le.
  - apply div_le_iff; [apply exp_pos |].
    now rewrite <- exp_plus, Rplus_opp_r, exp_0.
Qed.

Lemma two_tails t K t' K' u : moment_below t K -> moment_below t' K' ->
  (forall x, B x -> - u <= t * f x - K \/ - u <= t' * f x - K') ->
  L (fun x => indicator (B x)) <= 2 * exp u.
Proof.
  intros (v & one & ?)%tilted_below (v' & other & ?)%tilted_below far.
  eapply Rle_trans.
  - apply (chance_below (exp (- u)) mean event
      (valued_sum linear _ _ _ _ one other) (exp_pos _)); intros x;
      pose proof (exp_pos (t * f x - K)); pose proof (exp_pos (t' * f x - K'));
      [| intros [?%exp_le | ?%exp_le]%far]; lra.
  - apply div_le_iff; [apply exp_pos |].
    rewrite Rmult_assoc, <- exp_plus, Rplus_opp_r, exp_0. lra.
Qed.
End Moments.

Section Sums.
Context {C L A X} {f : R -> R} (mean : expectation C L) (finite : finite_set A)
  (independent : independent_family C L A X)
  (total : forall x, anything x -> f x = sum_over A (fun i => X i x))
  (admitted : forall i, A i -> C (fun x => X i x))
  (tilted : forall i, A i -> forall t, anything t ->
     C (fun x => exp (t * X i x))).
Let linear := proj1 mean.

Lemma moment_of_sum t q r (g : R -> R) :
  (forall i, A i ->
     L (fun x => exp (t * X i x)) <= exp (q * L (fun x => X i x) + r * g i)) ->
  @moment_below C L f t (q * L f + r * sum_over A g).
Proof.
  intros each. pose proof finite as [l listed].
  pose proof (fun f => sum_over_list A f l listed) as on_list.
  assert (@valued C L f (list_total (fun i => L (fun x => X i x)) l)) as [_ ->].
  { eapply (valued_as linear);
      [apply (valued_list linear (fun i x => X i x) l) | | easy].
    - intros. now apply admitted, listed.
    - intros. now rewrite total, on_list. }
  assert (@valued C L (fun x => exp (t * f x))
    (product_over A (fun i => L (fun x => exp (t * X i x))))) as [? value].
  { eapply (valued_as linear);
      [apply (independent (fun _ y => exp (t * y))) | | easy].
    - intros. now apply tilted.
    - intros. cbn.
      now rewrite product_of_exponentials, total, !on_list, list_total_scale. }
  split; [easy |].
  rewrite value, on_list, <- !list_total_scale, <- list_total_add, <- on_list,
    <- product_of_exponentials by easy.
  apply factorwise_at_most; try easy. intros i ?.
  apply (is_positive _ _ _ linear); [now apply tilted |].
  intros. apply exp_nonneg.
Qed.

Lemma hoeffding_moment {g h : R -> R} :
  (forall i, A i -> forall x, anything x -> g i <= X i x) ->
  (forall i, A i -> forall x, anything x -> X i x <= h i) -> forall t,
  @moment_below C L f t
    (t * L f + t ^ 2 / 8 * sum_over A (fun i => (h i - g i) ^ 2)).
Proof.
  intros low high t. apply moment_of_sum. intros i ?. eapply Rle_trans.
  - apply (hoeffding_lemma_for_means (g i) (h i) t C L (fun x => X i x)); auto.
    now apply tilted.
  - apply exp_le. lra.
Qed.

Lemma chernoff_moment :
  (forall i, A i -> forall x, anything x -> 0 <= X i x) ->
  (forall i, A i -> forall x, anything x -> X i x <= 1) -> forall t,
  @moment_below C L f t ((exp t - 1) * L f).
Proof.
  intros low high t.
  replace (_ * L f) with ((exp t - 1) * L f + 0 * sum_over A (fun _ => 0))
    by ring.
  apply moment_of_sum. intros i ?. eapply Rle_trans; [| apply exp_ineq1_le].
  apply (below_tangent mean _ (exp t - 1) (fun x => X i x));
    [auto | now apply tilted |].
  intros x ?. rewrite (Rmult_comm t), exp_below_chord by auto. lra.
Qed.
End Sums.

(** The exponent in Hoeffding's bound, at the best tilt. *)
Lemma best_tilt c w p y m : 0 <= c -> 0 < w -> p ^ 2 = 1 -> c <= p * (y - m) ->
  let t := p * (4 * c / w) in
  - (- (2) * c ^ 2 / w) <= t * y - (t * m + t ^ 2 / 8 * w).
Proof.
  intros ? ? unit far t. unfold t. rewrite Rpow_mult_distr, unit.
  apply (Rmult_le_compat_l (4 * c / w)) in far; [| apply le_div_iff; lra].
  replace (1 * _ / 8 * w) with (2 * c ^ 2 / w) by (field; lra). lra.
Qed.

Theorem hoeffding_for_means (c p : R) (A B : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (X : R -> R -> R) (f g h : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> c <= p * (f x - L f)) ->
  expectation C L -> finite_set A -> independent_family C L A X ->
  (forall x, anything x -> f x = sum_over A (fun i => X i x)) ->
  (forall i, A i -> C (fun x => X i x)) ->
  (forall i, A i -> forall j, anything j -> C (fun x => exp (j * X i x))) ->
  (forall i, A i -> forall x, anything x -> g i <= X i x) ->
  (forall i, A i -> forall x, anything x -> X i x <= h i) -> 0 <= c ->
  0 < sum_over A (fun i => (h i - g i) ^ 2) -> p ^ 2 = 1 ->
  L (fun x => indicator (B x))
  <= exp ((- (2)) * c ^ 2 / sum_over A (fun i => (h i - g i) ^ 2)).
Proof.
  intros event far mean finite independent total admitted tilted low high ? ? ?.
  eapply (one_tail mean f event).
  - apply (hoeffding_moment mean finite independent total admitted tilted low
      high).
  - intros x ?%far. now apply (best_tilt c _ p).
Qed.

Theorem hoeffding_two_sided_for_means (c : R) (A B : R -> Prop)
    (C : (R -> R) -> Prop) (L : (R -> R) -> R) (X : R -> R -> R)
    (f g h : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> c <= Rabs (f x - L f)) ->
  expectation C L -> finite_set A -> independent_family C L A X ->
  (forall x, anything x -> f x = sum_over A (fun i => X i x)) ->
  (forall i, A i -> C (fun x => X i x)) ->
  (forall i, A i -> forall j, anything j -> C (fun x => exp (j * X i x))) ->
  (forall i, A i -> forall x, anything x -> g i <= X i x) ->
  (forall i, A i -> forall x, anything x -> X i x <= h i) -> 0 <= c ->
  0 < sum_over A (fun i => (h i - g i) ^ 2) -> L (fun x => indicator (B x))
  <= 2 * exp ((- (2)) * c ^ 2 / sum_over A (fun i => (h i - g i) ^ 2)).
Proof.
  intros event far mean finite independent total admitted tilted low high ? ?.
  pose proof (hoeffding_moment mean finite independent total admitted tilted low
    high) as moment.
  eapply (two_tails mean f event); [apply moment.. |].
  intros x beyond%far. unfold Rabs in beyond. destruct Rcase_abs.
  - left. apply (best_tilt c _ (-1)); lra.
  - right. apply (best_tilt c _ 1); lra.
Qed.

Lemma upper_exponent a b y : 0 < a -> a * b <= y - b ->
  b * ((1 + a) * ln (1 + a) - a) <= ln (1 + a) * y - (exp (ln (1 + a)) - 1) * b.
Proof.
  intros. assert (0 <= ln (1 + a)) by (apply ln_nonneg; lra).
  rewrite exp_ln by lra. nra.
Qed.

Lemma loose_upper_exponent a b y : 0 < a -> 0 <= b -> a * b <= y - b ->
  b * a ^ 2 / (2 + a) <= ln (1 + a) * y - (exp (ln (1 + a)) - 1) * b.
Proof.
  intros ? ? ?. rewrite <- upper_exponent by easy.
  replace (b * a ^ 2 / (2 + a)) with (b * ((1 + a) * (2 * a / (2 + a)) - a))
    by (field; lra).
  apply Rmult_le_compat_l, Rplus_le_compat_r, Rmult_le_compat_l, ln_1_plus_ge;
    lra.
Qed.

Lemma loose_lower_exponent a b y : 0 < a -> 0 <= b -> a * b <= b - y ->
  b * a ^ 2 / 2 <= - a * y - (exp (- a) - 1) * b.
Proof.
  intros. pose proof (exp_opp_le_parabola a ltac:(lra)). nra.
Qed.

Lemma tally_nonneg {C L A} {X : R -> R -> R} {f : R -> R} :
  expectation C L -> finite_set A ->
  (forall x, anything x -> f x = sum_over A (fun i => X i x)) ->
  (forall i, A i -> C (fun x => X i x)) ->
  (forall i, A i -> forall x, anything x -> 0 <= X i x) -> 0 <= L f.
Proof.
  intros [linear _] finite total admitted low. apply (is_positive _ _ _ linear).
  - destruct finite as [l listed]. eapply (valued_as linear);
      [apply (valued_list linear (fun i x => X i x) l) | | easy].
    + intros. now apply admitted, listed.
    + intros. now rewrite total, (sum_over_list _ _ l).
  - intros x ?. rewrite total by easy.
    apply (is_positive _ _ _ (sums_linear A)); auto using finite_sums.
Qed.

Ltac on_a_tally moment :=
  intros event far mean finite independent total admitted tilted low high <- ?;
  pose proof (tally_nonneg mean finite total admitted low);
  pose proof (chernoff_moment mean finite independent total admitted tilted low
    high) as moment.

Theorem chernoff_upper_for_means (a b : R) (A B : R -> Prop)
    (C : (R -> R) -> Prop) (L : (R -> R) -> R) (X : R -> R -> R) (f : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> a * b <= f x - b) ->
  expectation C L -> finite_set A -> independent_family C L A X ->
  (forall x, anything x -> f x = sum_over A (fun i => X i x)) ->
  (forall i, A i -> C (fun x => X i x)) ->
  (forall i, A i -> forall j, anything j -> C (fun x => exp (j * X i x))) ->
  (forall i, A i -> forall x, anything x -> 0 <= X i x) ->
  (forall i, A i -> forall x, anything x -> X i x <= 1) -> L f = b -> 0 < a ->
  L (fun x => indicator (B x)) <= exp ((- (b)) * ((1 + a) * ln (1 + a) - a)).
Proof.
  on_a_tally moment. apply (one_tail mean f event _ _ _ (moment (ln (1 + a)))).
  intros x ?%far%upper_exponent; lra.
Qed.

Theorem chernoff_lower_for_means (a b : R) (A B : R -> Prop)
    (C : (R -> R) -> Prop) (L : (R -> R) -> R) (X : R -> R -> R) (f : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> a * b <= b - f x) ->
  expectation C L -> finite_set A -> independent_family C L A X ->
  (forall x, anything x -> f x = sum_over A (fun i => X i x)) ->
  (forall i, A i -> C (fun x => X i x)) ->
  (forall i, A i -> forall j, anything j -> C (fun x => exp (j * X i x))) ->
  (forall i, A i -> forall x, anything x -> 0 <= X i x) ->
  (forall i, A i -> forall x, anything x -> X i x <= 1) -> L f = b -> 0 < a ->
  a < 1 ->
  L (fun x => indicator (B x)) <= exp ((- (b)) * ((1 - a) * ln (1 - a) + a)).
Proof.
  on_a_tally moment. intros ?.
  apply (one_tail mean f event _ _ _ (moment (ln (1 - a)))). intros x ?%far.
  assert (ln (1 - a) <= 0) by (rewrite ln_below_tangent; lra).
  rewrite exp_ln by lra. nra.
Qed.

Theorem loose_chernoff_upper_for_means (a b : R) (A B : R -> Prop)
    (C : (R -> R) -> Prop) (L : (R -> R) -> R) (X : R -> R -> R) (f : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> a * b <= f x - b) ->
  expectation C L -> finite_set A -> independent_family C L A X ->
  (forall x, anything x -> f x = sum_over A (fun i => X i x)) ->
  (forall i, A i -> C (fun x => X i x)) ->
  (forall i, A i -> forall j, anything j -> C (fun x => exp (j * X i x))) ->
  (forall i, A i -> forall x, anything x -> 0 <= X i x) ->
  (forall i, A i -> forall x, anything x -> X i x <= 1) -> L f = b -> 0 < a ->
  L (fun x => indicator (B x)) <= exp ((- (b)) * a ^ 2 / (2 + a)).
Proof.
  on_a_tally moment. apply (one_tail mean f event _ _ _ (moment (ln (1 + a)))).
  intros x ?%far%loose_upper_exponent; lra.
Qed.

Theorem loose_chernoff_lower_for_means (a b : R) (A B : R -> Prop)
    (C : (R -> R) -> Prop) (L : (R -> R) -> R) (X : R -> R -> R) (f : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> a * b <= b - f x) ->
  expectation C L -> finite_set A -> independent_family C L A X ->
  (forall x, anything x -> f x = sum_over A (fun i => X i x)) ->
  (forall i, A i -> C (fun x => X i x)) ->
  (forall i, A i -> forall j, anything j -> C (fun x => exp (j * X i x))) ->
  (forall i, A i -> forall x, anything x -> 0 <= X i x) ->
  (forall i, A i -> forall x, anything x -> X i x <= 1) -> L f = b -> 0 < a ->
  L (fun x => indicator (B x)) <= exp ((- (b)) * a ^ 2 / 2).
Proof.
  on_a_tally moment. apply (one_tail mean f event _ _ _ (moment (- a))).
  intros x ?%far%loose_lower_exponent; lra.
Qed.

Theorem loose_chernoff_two_sided_for_means (a b : R) (A B : R -> Prop)
    (C : (R -> R) -> Prop) (L : (R -> R) -> R) (X : R -> R -> R) (f : R -> R) :
  C (fun x => indicator (B x)) -> (forall x, B x -> a * b <= Rabs (f x - b)) ->
  expectation C L -> finite_set A -> independent_family C L A X ->
  (forall x, anything x -> f x = sum_over A (fun i => X i x)) ->
  (forall i, A i -> C (fun x => X i x)) ->
  (forall i, A i -> forall j, anything j -> C (fun x => exp (j * X i x))) ->
  (forall i, A i -> forall x, anything x -> 0 <= X i x) ->
  (forall i, A i -> forall x, anything x -> X i x <= 1) -> L f = b -> 0 < a ->
  L (fun x => indicator (B x)) <= 2 * exp ((- (b)) * a ^ 2 / (2 + a)).
Proof.
  on_a_tally moment.
  apply (two_tails mean f event _ _ _ _ _ (moment (- a)) (moment (ln (1 + a)))).
  intros x beyond%far. unfold Rabs in beyond. destruct Rcase_abs.
  - left. rewrite <- loose_lower_exponent by lra.
    assert (L f * a ^ 2 / (2 + a) <= L f * a ^ 2 / 2); [| lra].
    assert (0 <= L f * a ^ 2) by (apply Rmult_le_pos; nra).
    apply div_le_iff; nra.
  - right. rewrite <- loose_upper_exponent; lra.
Qed.
