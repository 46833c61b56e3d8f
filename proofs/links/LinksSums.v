(** * Step lemmas: ranges, sums, series and products *)

From Symbounds Require Export Series.

(** ** Ranges *)

Theorem member_of_integers_between (a b x : R) :
  is_integer x -> a <= x -> x <= b -> integers_between a b x.
Proof. easy. Qed.

Theorem member_of_integers_from (a x : R) :
  is_integer x -> a <= x -> integers_from a x.
Proof. easy. Qed.

Theorem member_of_anything (x : R) :
  anything x.
Proof. easy. Qed.

Theorem limits_of_integers_between (a b x : R) :
  integers_between a b x -> is_integer x /\ a <= x /\ x <= b.
Proof. now intros [[? ?] ?]. Qed.

Theorem limits_of_integers_from (a x : R) :
  integers_from a x -> is_integer x /\ a <= x.
Proof. easy. Qed.

Theorem range_is_finite (a b : R) :
  finite_set (integers_between a b).
Proof.
  destruct (INR_unbounded (b - floor a + 1)) as [n far].
  apply (finite_part _ (counted_from (floor a) n)). intros x [[? ?] ?].
  apply lists_between; [integer |]. pose proof (floor_range a).
  repeat split; (easy || lra).
Qed.

Theorem part_is_finite (A B : R -> Prop) :
  finite_set B -> (forall x, A x -> B x) -> finite_set A.
Proof.
  intros (l & _ & same) within. apply (finite_part _ l). intros. apply same.
  auto.
Qed.

Theorem occupied_by (x : R) (A : R -> Prop) :
  A x -> occupied A.
Proof. now exists x. Qed.

(** ** Sums *)

Theorem finite_is_summable (A : R -> Prop) (f : R -> R) :
  finite_set A -> summable A f.
Proof. apply finite_sums. Qed.

Theorem terms_counted (a b : R) :
  is_integer a -> is_integer b -> a <= b + 1 ->
  sum_over (integers_between a b) (fun x => 1) = b - a + 1.
Proof.
  intros. destruct (length_of_range a b) as [n ->]; try easy.
  rewrite sum_over_between, sum_below_const by easy. ring.
Qed.

Theorem term_below_sum (i : R) (A : R -> Prop) (f : R -> R) :
  summable A f -> A i -> (forall x, A x -> 0 <= f x) -> f i <= sum_over A f.
Proof.
  intros sums%sums_to_sum inside nonneg. rewrite <- (Rplus_0_r (f i)).
  apply (sums_to_le _ _ _ _ _ _ (sums_to_list _ f _ (lists_one i)) sums).
  intros x. specialize (nonneg x). by_indicators; subst; intuition lra.
Qed.

Theorem some_terms (A : R -> Prop) :
  finite_set A -> occupied A -> 1 <= sum_over A (fun x => 1).
Proof.
  intros ? [i ?]. apply (term_below_sum i A (fun _ => 1));
    auto using finite_sums.
  intros. lra.
Qed.

Theorem term_picked (i : R) (A : R -> Prop) (f : R -> R) :
  A i -> sum_over A (fun x => indicator (x = i) * f x) = f i.
Proof.
  intros inside. rewrite <- (Rplus_0_r (f i)). apply sum_over_value.
  rewrite (same_terms _ (fun x => x = i) _ f).
  - apply (sums_to_list _ f _ (lists_one i)).
  - intros x. by_indicators. now subst.
Qed.

Theorem range_extended (A B : R -> Prop) (f : R -> R) :
  summable A f -> summable B f -> (forall x, A x -> B x) ->
  (forall x, B x -> 0 <= f x) -> sum_over A f <= sum_over B f.
Proof.
  intros one%sums_to_sum other%sums_to_sum within nonneg.
  apply (sums_to_le _ _ _ _ _ _ one other). intros x.
  specialize (within x). specialize (nonneg x). by_indicators. intuition lra.
Qed.

Theorem range_of_one_term (a : R) (f : R -> R) :
  is_integer a -> sum_over (integers_between a a) f = f a.
Proof.
  intros. replace a with (a + INR 1 - 1) at 2 by (cbn; ring).
  rewrite sum_over_between by easy. cbn. now rewrite !Rplus_0_r.
Qed.

Lemma sum_of_parts (A B whole : R -> Prop) f : summable A f -> summable B f ->
  (forall x, whole x <-> A x \/ B x) -> (forall x, A x -> ~ B x) ->
  summable whole f /\ sum_over whole f = sum_over A f + sum_over B f.
Proof.
  intros one%sums_to_sum other%sums_to_sum union apart.
  rewrite <- (Rmult_1_l (sum_over A f)).
  apply sum_over_value, (sums_to_linear _ _ _ _ _ _ _ _ _ one other).
  intros x. specialize (union x). specialize (apart x). by_indicators.
Qed.

Theorem range_split (a b c : R) (f : R -> R) :
  is_integer c -> a <= c + 1 -> c <= b ->
  sum_over (integers_between a b) f = sum_over (integers_between a c) f +
    sum_over (integers_between (c + 1) b) f.
Proof.
  intros whole_c ? ?. apply sum_of_parts; try apply finite_sums,
    range_is_finite;
    intros x; pose proof (fun whole_x => integer_step x c whole_x whole_c);
    unfold integers_between, integers_from, is_integer in *; intuition lra.
Qed.

Theorem series_split (a c : R) (f : R -> R) :
  is_integer c -> a <= c + 1 -> summable (integers_from (c + 1)) f ->
  summable (integers_from a) f /\ sum_over (integers_from a) f = sum_over
    (integers_between a c) f + sum_over (integers_from (c + 1)) f.
Proof.
  intros whole_c ? ?.
  apply sum_of_parts; [apply finite_sums, range_is_finite | easy | |];
    intros x; pose proof (fun whole_x => integer_step x c whole_x whole_c);
    unfold integers_between, integers_from, is_integer in *; intuition lra.
Qed.

Lemma sum_without (A B : R -> Prop) f i : summable A f -> A i ->
  (forall x, B x <-> A x /\ x <> i) ->
  summable B f /\ sum_over B f = sum_over A f - f i.
Proof.
  intros sums%sums_to_sum inside others.
  replace (sum_over A f - f i) with (-1 * (f i + 0) + sum_over A f) by ring.
  apply sum_over_value,
    (sums_to_linear _ _ _ _ _ _ _ _ _ (sums_to_list _ f _ (lists_one i)) sums).
  intros x. specialize (others x). by_indicators. now subst.
Qed.

Theorem term_left_out (i : R) (A : R -> Prop) (f g : R -> R) :
  summable A f -> A i -> (forall x, anything x -> Rabs (g x) = Rabs (x - i)) ->
  sum_over (fun x => A x /\ (~ (g x = 0))) f = sum_over A f - f i.
Proof.
  intros sums inside distance. apply sum_without; try easy. intros x.
  specialize (distance x I). split_Rabs; intuition lra.
Qed.

Theorem series_after_first_term (a c : R) (f : R -> R) :
  summable (integers_from a) f -> is_integer a -> c = a + 1 ->
  summable (integers_from c) f /\ sum_over (integers_from c) f = sum_over
    (integers_from a) f - f a.
Proof.
  intros sums whole_a ->. apply sum_without; [easy | split; [easy | lra] |].
  intros x. pose proof (fun whole_x => integer_step x a whole_x whole_a).
  unfold integers_from, is_integer in *. intuition lra.
Qed.

Theorem range_shifted (a b c : R) (f : R -> R) :
  is_integer a -> is_integer b -> a <= b + 1 -> is_integer c ->
  sum_over (integers_between a b) f = sum_over (integers_between (a - c) (b -
    c)) (fun x => f (x + c)).
Proof.
  intros. destruct (length_of_range a b) as [n ->]; try easy.
  replace (a + INR n - 1 - c) with (a - c + INR n - 1) by ring.
  rewrite !sum_over_between by integer. apply sum_below_ext. intros.
  f_equal. ring.
Qed.

Theorem sum_telescoped (a b : R) (f g : R -> R) :
  is_integer a -> is_integer b -> a <= b + 1 ->
  (forall x, integers_between a b x -> f x = g (x + 1) - g x) ->
  sum_over (integers_between a b) f = g (b + 1) - g a.
Proof.
  intros ? ? ? step. destruct (length_of_range a b) as [n ->]; try easy.
  rewrite sum_over_between, (telescoped _ g); [do 2 f_equal; ring | | easy].
  intros k below%le_INR. rewrite S_INR in below. pose proof (pos_INR k).
  apply step, member_of_integers_between; [integer | lra ..].
Qed.

(** ** Series *)

Theorem geometric_series (a p : R) :
  is_integer a -> 0 < p -> p < 1 ->
  summable (integers_from a) (fun x => Rpower p x) /\ sum_over (integers_from a)
    (fun x => Rpower p x) = Rpower p a / (1 - p).
Proof. intros. now apply sum_over_value, geometric_sums. Qed.

Theorem exponential_series (p : R) :
  0 < p ->
  summable (integers_from 0) (fun x => Rpower p x / factorial (whole x)) /\
    sum_over (integers_from 0) (fun x => Rpower p x / factorial (whole x)) = exp
    p.
Proof. intros. now apply sum_over_value, exponential_sums. Qed.

Theorem inverse_square_series :
  summable (integers_from 1) (fun x => 1 / x ^ 2) /\ sum_over (integers_from 1)
    (fun x => 1 / x ^ 2) = PI ^ 2 / 6.
Proof. apply sum_over_value, inverse_square_sums. Qed.

Theorem binomial_expanded (a b c : R) :
  is_integer c -> 0 <= c -> 0 < a -> 0 < b ->
  sum_over (integers_between 0 c) (fun x => choose c (whole x) * Rpower a x *
    Rpower b (c - x)) = Rpower (a + b) c.
Proof.
  intros whole_c nonneg ? ?. rewrite <- (INR_whole c whole_c nonneg).
  generalize (whole c). intros n.
  replace (INR n) with (0 + INR (S n) - 1) at 1 by (rewrite S_INR; ring).
  rewrite sum_over_between, Rpower_pow, <- binomial_terms by (integer || lra).
  apply sum_below_ext. intros k ?.
  rewrite Rplus_0_l, whole_INR, <- minus_INR, !Rpower_pow by (easy || lia).
  reflexivity.
Qed.

(** ** Products *)

Theorem factorwise_equal (A : R -> Prop) (f g : R -> R) :
  finite_set A -> (forall x, A x -> f x = g x) ->
  product_over A f = product_over A g.
Proof.
  intros finite ?. on_a_list finite l within. apply multiplied_ext. auto.
Qed.

Theorem factorwise_at_most (A : R -> Prop) (f g : R -> R) :
  finite_set A -> (forall x, A x -> 0 <= f x) ->
  (forall x, A x -> f x <= g x) ->
  0 <= product_over A f /\ product_over A f <= product_over A g.
Proof.
  intros finite nonneg below. on_a_list finite l within.
  induction l as [| i l IH]; [cbn; lra |]. rewrite !multiplied_cons.
  destruct IH; [auto with datatypes |].
  assert (0 <= f i <= g i) by auto with datatypes. nra.
Qed.

Theorem product_of_products (A : R -> Prop) (f g : R -> R) :
  finite_set A ->
  product_over A (fun x => f x * g x) = product_over A f * product_over A g.
Proof. intros finite. on_a_list finite l within. apply multiplied_product. Qed.

Theorem product_of_exponentials (A : R -> Prop) (f : R -> R) :
  finite_set A -> product_over A (fun x => exp (f x)) = exp (sum_over A f).
Proof.
  intros finite. on_a_list finite l within. clear within.
  induction l as [| i l IH]; [cbn; now rewrite exp_0 |].
  now rewrite multiplied_cons, IH, <- exp_plus.
Qed.

Theorem log_of_product (A : R -> Prop) (f : R -> R) :
  finite_set A -> (forall x, A x -> 0 < f x) ->
  0 < product_over A f /\ ln (product_over A f) = sum_over A (fun x => ln (f
    x)).
Proof.
  intros finite positive.
  rewrite (factorwise_equal A f (fun x => exp (ln (f x)))),
    product_of_exponentials, ln_exp; auto using exp_pos.
  intros. rewrite exp_ln; auto.
Qed.

Theorem product_of_constant (c : R) (A : R -> Prop) :
  finite_set A -> 0 < c ->
  product_over A (fun x => c) = Rpower c (sum_over A (fun x => 1)).
Proof.
  intros finite positive.
  destruct (log_of_product A (fun _ => c)) as [? logarithm]; try easy.
  rewrite <- (exp_ln (product_over _ _)), logarithm by easy.
  unfold Rpower. f_equal. clear - finite. on_a_list finite l within.
  rewrite !list_total_const. ring.
Qed.
