(** * Rademacher complexity of linear, kernel and affine classes

    For weights of norm at most Lambda, Cauchy-Schwarz bounds the signed total
    by Lambda times the norm of v = sum_k sigma_k x_k. The mean of the norm is
    at most the root of the mean of its square, and there the cross terms
    cancel, leaving the trace sum_k <x_k, x_k>. The dimension plays no part.

    A bias of size at most B adds the complexity of the constants, which are a
    linear class on the real line. *)

From Symbounds Require Export DefinitionsFamilies ClassAlgebra.

Section InnerProducts.
Context {V : inner_product_space}.
Implicit Types u v w : V.

Lemma norm_nonneg u : 0 <= norm u.
Proof. apply sqrt_pos. Qed.

Lemma norm_square u : norm u ^ 2 = inner u u.
Proof. apply pow2_sqrt, inner_nonneg. Qed.

Lemma inner_add_multiple c u v :
  inner (add_multiple c u v) (add_multiple c u v)
  = c ^ 2 * inner u u + 2 * c * inner u v + inner v v.
Proof.
  rewrite inner_linear, !(inner_symmetric _ _ (add_multiple c u v)).
  rewrite !inner_linear, (inner_symmetric _ v u). ring.
Qed.

Lemma inner_square_le u v : inner u v ^ 2 <= inner u u * inner v v.
Proof.
  assert (parabola : forall c,
    0 <= c ^ 2 * inner u u + 2 * c * inner u v + inner v v).
  { intros c. rewrite <- inner_add_multiple. apply inner_nonneg. }
  destruct (inner_nonneg V u) as [positive | null].
  - specialize (parabola (- inner u v / inner u u)).
    replace (_ + _) with (inner v v - inner u v ^ 2 / inner u u) in parabola
      by (field; lra).
    rewrite (Rmult_comm (inner u u)). apply div_le_iff; lra.
  - rewrite <- null in *.
    destruct (Req_dec (inner u v) 0) as [-> | oblique]; [lra |].
    specialize (parabola (- (inner v v + 1) / (2 * inner u v))).
    replace (_ + _) with (-1) in parabola by now field. lra.
Qed.

Lemma cauchy_schwarz u v a b :
  norm u <= a -> norm v <= b -> - (a * b) <= inner u v <= a * b.
Proof.
  intros u_small v_small.
  pose proof (norm_nonneg u). pose proof (norm_nonneg v).
  pose proof (inner_square_le u v) as squares.
  rewrite <- !norm_square, <- Rpow_mult_distr in squares.
  assert (0 <= norm u * norm v <= a * b) by nra.
  set (product := norm u * norm v) in *. split; nra.
Qed.

Context {Z : Type} (x : Z -> V).

Fixpoint signed_vector {m} (s : sample Z m) : sample bool m -> V :=
  match s with
  | no_points => fun _ => origin V
  | z ::: s' => fun sigma =>
      add_multiple (sign (newest sigma)) (x z) (signed_vector s' (older sigma))
  end.

Lemma signed_total_inner h w {m} (s : sample Z m) sigma :
  (forall z, h z = inner w (x z)) ->
  signed_total h s sigma = inner w (signed_vector s sigma).
Proof.
  intros linear. rewrite inner_symmetric.
  induction s as [| k z s IH]; cbn; [now rewrite inner_origin |].
  now rewrite inner_linear, IH, linear, inner_symmetric.
Qed.

Lemma expect_signed_vector_square {m} (s : sample Z m) :
  signs m (fun sigma => norm (signed_vector s sigma) ^ 2)
  = total (fun z => inner (x z) (x z)) s.
Proof.
  induction s as [| k z s IH].
  { etransitivity; [apply norm_square | apply inner_origin]. }
  rewrite signs_S, <- expect_add, <- expect_div by boundedness.
  cbn [total]. rewrite <- IH, <- (expect_const (signs k) (inner _ _)).
  rewrite <- expect_add by boundedness. apply expect_ext. intros sigma.
  rewrite !norm_square. cbn [signed_vector newest older sign].
  rewrite !inner_add_multiple. lra.
Qed.
End InnerProducts.

Lemma expect_le_sqrt {Z} (D : law Z) f :
  bounded f -> D f <= sqrt (D (fun z => f z ^ 2)).
Proof.
  intros bounded_f. apply le_sqrt.
  transitivity (D (fun z => 2 * D f * f z + - D f ^ 2)).
  - rewrite expect_affine by easy. lra.
  - apply expect_mono; try boundedness. intros z.
    pose proof (pow2_ge_0 (f z - D f)). lra.
Qed.

Definition real_line : inner_product_space.
Proof.
  refine {| vector := R; origin := 0; add_multiple c u v := c * u + v;
            inner := Rmult |}; intros; nra.
Defined.

Lemma norm_real_line (u : real_line) : norm u = Rabs u.
Proof. apply sqrt_Rsqr_abs. Qed.

(** ** What the hypotheses imply *)

Section Classes.
Context {Z I : Type} (F : I -> Z -> R).

Lemma linear_class_kernel r Lambda :
  linear_class F r Lambda ->
  exists K, kernel_class F K Lambda /\ kernel_radius K r.
Proof.
  intros (V & x & radius & linear). exists (fun z z' => inner (x z) (x z')).
  split; [now exists V, x |]. intros z. rewrite <- norm_square.
  apply pow_incr. auto using norm_nonneg.
Qed.

Lemma linear_class_in_range r Lambda :
  linear_class F r Lambda -> class_in_range F (- (r * Lambda)) (r * Lambda).
Proof.
  intros (V & x & radius & linear) i z.
  destruct (linear i) as (w & small & ->). rewrite Rmult_comm.
  now apply cauchy_schwarz.
Qed.

Lemma linear_class_bounded r Lambda :
  linear_class F r Lambda -> bounded_class F.
Proof. eauto using class_in_range_bounded, linear_class_in_range. Qed.

Lemma kernel_class_pointwise_bounded K Lambda :
  kernel_class F K Lambda -> pointwise_bounded F.
Proof.
  intros (V & x & _ & linear) z. exists (Lambda * norm (x z)). intros i.
  destruct (linear i) as (w & small & ->). apply cauchy_schwarz; lra.
Qed.

Lemma trace_nonneg K Lambda {m} (s : sample Z m) :
  kernel_class F K Lambda -> 0 <= trace K s.
Proof.
  intros (V & x & kernel & _). apply total_nonneg. intros z.
  rewrite kernel. apply inner_nonneg.
Qed.
End Classes.

Lemma affine_class_in_range {Z I} (F : I -> Z -> R) r Lambda B :
  affine_class F r Lambda B ->
  class_in_range F (- (r * Lambda + B)) (r * Lambda + B).
Proof.
  intros (G & b & linear & affine) i z.
  destruct (affine i) as [small%Rabs_le_iff ->].
  pose proof (linear_class_in_range _ _ _ linear i z). lra.
Qed.

Lemma affine_class_bounded {Z I} (F : I -> Z -> R) r Lambda B :
  affine_class F r Lambda B -> bounded_class F.
Proof. eauto using class_in_range_bounded, affine_class_in_range. Qed.

(** ** The bounds *)

Theorem kernel_rademacher {Z I} (F : I -> Z -> R) K Lambda m (s : sample Z m) :
  inhabited I -> kernel_class F K Lambda -> 1 <= INR m -> 0 <= Lambda ->
  emp_rad F s <= Lambda * sqrt (trace K s) / INR m.
Proof.
  intros nonempty (V & x & kernel & linear) _ Lambda_nonneg. apply div_INR_le.
  transitivity (signs m (fun sigma => Lambda * norm (signed_vector x s sigma))).
  - apply expect_mono; try boundedness. intros sigma.
    apply sup_le; [easy |]. intros i.
    destruct (linear i) as (w & small & scores).
    rewrite (signed_total_inner x _ w) by easy. apply cauchy_schwarz; lra.
  - rewrite expect_scale by boundedness. apply Rmult_le_compat_l; [easy |].
    rewrite expect_le_sqrt by boundedness.
    rewrite expect_signed_vector_square. right. f_equal.
    apply total_ext. now intros.
Qed.

Theorem kernel_trace {Z} (K : Z -> Z -> R) r m (s : sample Z m) :
  kernel_radius K r -> 0 <= r -> trace K s <= INR m * r ^ 2.
Proof.
  intros radius _. rewrite <- (total_const _ s). now apply total_mono.
Qed.

Theorem linear_rademacher {Z I} (F : I -> Z -> R) r Lambda m (s : sample Z m) :
  inhabited I -> linear_class F r Lambda ->
  1 <= INR m -> 0 <= r -> 0 <= Lambda ->
  emp_rad F s <= r * Lambda / sqrt (INR m).
Proof.
  intros nonempty (K & kernel & radius)%linear_class_kernel size ? ?.
  assert (root_positive : 0 < sqrt (INR m)) by (apply sqrt_lt_R0; lra).
  assert (small_trace : sqrt (trace K s) <= sqrt (INR m) * r).
  { apply sqrt_le; [nra |]. rewrite Rpow_mult_distr, pow2_sqrt by lra.
    now apply kernel_trace. }
  transitivity (Lambda * (sqrt (INR m) * r) / INR m).
  - rewrite (kernel_rademacher F K Lambda) by easy. apply div_INR_le. nra.
  - rewrite <- (sqrt_sqrt (INR m)) at 2 by lra. right. field. lra.
Qed.

Theorem affine_rademacher {Z I} (F : I -> Z -> R) r Lambda B m
    (s : sample Z m) :
  inhabited I -> affine_class F r Lambda B ->
  1 <= INR m -> 0 <= r -> 0 <= Lambda -> 0 <= B ->
  emp_rad F s <= (r * Lambda + B) / sqrt (INR m).
Proof.
  intros nonempty (G & b & linear & affine) size ? ? ?.
  set (bias i (_ : Z) := b i).
  assert (constants : linear_class bias 1 B).
  { exists real_line, (fun _ => 1). split.
    - intros _. rewrite norm_real_line, Rabs_R1. lra.
    - intros i. exists (b i). rewrite norm_real_line.
      split; [apply affine | intros z; symmetry; apply Rmult_1_r]. }
  transitivity (emp_rad G s + emp_rad bias s).
  - apply sum_of_classes;
      eauto using bounded_class_pointwise, linear_class_bounded.
    intros i. exists i, i. apply affine.
  - assert (emp_rad G s <= r * Lambda / sqrt (INR m))
      by now apply linear_rademacher.
    assert (emp_rad bias s <= 1 * B / sqrt (INR m))
      by (apply linear_rademacher; routine).
    lra.
Qed.
