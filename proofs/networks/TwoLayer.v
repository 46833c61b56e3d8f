(** * Contraction with an absolute value, and networks of two layers

    For a class that holds 0, the largest absolute signed sum is at most the
    largest signed sum of the class plus that of its negative. So the absolute
    value costs a factor 2, and the contraction lemma applies. A map that fixes
    0 lets us add 0 to the class.

    The ReLU is homogeneous, so a network of two layers is a combination of
    units whose weights have norm 1, with coefficients of L1 norm [Lambda]. *)

From Symbounds Require Export DefinitionsClasses UnboundedMeans Instances L1.

Lemma signed_total_zero {Z} (g : Z -> R) {m} (s : sample Z m) sigma :
  (forall z, g z = 0) -> signed_total g s sigma = 0.
Proof. intros zero. induction s; cbn; rewrite ?zero, ?IHs; ring. Qed.

Lemma abs_rad_le_twice {Z I J} (F : I -> Z -> R) (G : J -> Z -> R) {m}
    (s : sample Z m) :
  inhabited I -> pointwise_bounded G ->
  (forall i, exists j, F i = G j) -> (exists j, forall z, G j z = 0) ->
  abs_rad F s <= 2 * emp_rad G s.
Proof.
  intros nonempty bounded_G within [o zero].
  transitivity (emp_rad G s + emp_rad (fun j z => - G j z) s);
    [| rewrite emp_rad_opp by easy; lra].
  unfold emp_rad. rewrite <- Rdiv_plus_distr, <- expect_add by boundedness.
  apply div_INR_le, expect_mono; try boundedness. intros sigma.
  apply sup_le; [easy |]. intros i. destruct (within i) as [j ->].
  pose proof (fun j => le_sup (fun j => signed_total (G j) s sigma) j
                         ltac:(boundedness)) as up.
  pose proof (fun j => le_sup (fun j => signed_total (fun z => - G j z) s sigma)
                         j ltac:(boundedness)) as down.
  generalize (up j) (up o) (down j) (down o). cbv beta.
  rewrite !signed_total_opp, (signed_total_zero (G o)) by easy. split_Rabs; lra.
Qed.

Theorem contraction_abs {Z I} (G F : I -> Z -> R) m (s : sample Z m) K :
  inhabited I -> pointwise_bounded F -> centred_lipschitz_image G F K ->
  1 <= INR m -> 0 <= K ->
  abs_rad G s <= 2 * K * abs_rad F s.
Proof.
  intros nonempty bounded_F (phi & maps & image) size nonneg.
  set (F' j z := match j with Some i => F i z | None => 0 end).
  set (G' j z := phi z (F' j z)). pose proof (inhabits (@None I)) as some.
  assert (bounded_F' : pointwise_bounded F').
  { intros z. destruct (bounded_F z) as [B range]. exists (Rabs B).
    intros [i |]; cbn; [specialize (range i) |]; split_Rabs; lra. }
  assert (image' : lipschitz_image G' F' K).
  { exists phi. split; [apply maps | easy]. }
  rewrite (abs_rad_le_twice G G').
  - pose proof (contraction G' F' m s K some bounded_F' image' size nonneg).
    enough (emp_rad F' s <= abs_rad F s) by nra.
    apply div_INR_le, expect_mono; try boundedness. intros sigma.
    pose proof (fun i => le_sup (fun i => Rabs (signed_total (F i) s sigma)) i
                           ltac:(boundedness)) as top.
    apply sup_le; [easy |]. intros [i |].
    + rewrite <- (top i). apply Rle_abs.
    + destruct nonempty as [i]. rewrite signed_total_zero, <- (top i) by easy.
      apply Rabs_pos.
  - easy.
  - now apply (lipschitz_image_pointwise_bounded G' F' K).
  - intros i. exists (Some i). extensionality z. apply image.
  - exists None. intros z. apply maps.
Qed.

Lemma norm_origin (V : inner_product_space) : norm (origin V) = 0.
Proof. unfold norm. now rewrite inner_origin, sqrt_0. Qed.

Lemma unit_direction {V : inner_product_space} (u : V) :
  exists v, norm v <= 1 /\ forall x, inner u x = norm u * inner v x.
Proof.
  destruct (norm_nonneg u) as [positive | zero].
  - exists (add_multiple (/ norm u) u (origin V)). split.
    + apply sqrt_le; [lra |].
      rewrite inner_add_multiple, (inner_symmetric _ u (origin V)).
      rewrite !inner_origin, <- norm_square. right. field. lra.
    + intros x. rewrite inner_linear, inner_origin. field. lra.
  - exists u. split; [lra |]. intros x.
    generalize (cauchy_schwarz u x _ _ (Rle_refl _) (Rle_refl _)).
    rewrite <- zero. lra.
Qed.

Lemma relu_lipschitz : lipschitz relu 1.
Proof. intros u v. unfold relu, Rmax.
do 2 destruct Rle_dec; split_Rabs; lra. Qed.

Lemma relu_homogeneous c u : 0 <= c -> relu (c * u) = c * relu u.
Proof. intros. unfold relu. now rewrite <- RmaxRmult, Rmult_0_r. Qed.

Theorem two_layer_relu {Z I} (F : I -> Z -> R) m (s : sample Z m) r Lambda :
  inhabited I -> two_layer_class F r Lambda ->
  1 <= INR m -> 0 <= r -> 0 <= Lambda ->
  emp_rad F s <= 2 * r * Lambda / sqrt (INR m).
Proof.
  intros nonempty (V & x & short & networks) size ? ?.
  pose proof (ball_linear_class V x r 1 short) as linear.
  set (L (v : {v | norm v <= 1}) z := inner (proj1_sig v) (x z)) in linear.
  set (G v z := relu (L v z)).
  assert (centre : norm (origin V) <= 1) by (rewrite norm_origin; lra).
  set (o := exist (fun v => norm v <= 1) _ centre).
  pose proof (inhabits o) as some.
  pose proof (bounded_class_pointwise _ (linear_class_bounded _ _ _ linear)).
  assert (image : lipschitz_image G L 1).
  { exists (fun _ => relu). auto using relu_lipschitz. }
  assert (bounded_G : pointwise_bounded G).
  { apply (lipschitz_image_pointwise_bounded G L 1); routine. }
  assert (units : abs_rad G s <= 2 * (r * 1 / sqrt (INR m))).
  { rewrite (abs_rad_le_twice G G); eauto.
    - generalize (contraction G L m s 1 some ltac:(easy) image size Rle_0_1).
      generalize (linear_rademacher L r 1 m s some linear size). lra.
    - exists o. intros z. unfold G, L. cbn.
      rewrite inner_origin. apply Rmax_left. lra. }
  transitivity (Lambda * abs_rad G s); [| nra].
  unfold abs_rad, Rdiv. rewrite <- Rmult_assoc, <- expect_scale by boundedness.
  apply div_INR_le, expect_mono; try boundedness. intros sigma.
  pose proof (fun v => le_sup (fun v => Rabs (signed_total (G v) s sigma)) v
                         ltac:(boundedness)) as top.
  set (B := sup (fun v => Rabs _)) in *.
  assert (0 <= B) by (rewrite <- (top o); apply Rabs_pos).
  apply sup_le; [easy |]. intros i.
  destruct (networks i) as (width & w & u & light & sum).
  rewrite (signed_total_ext _ _ _ _ (fun z _ => sum z)), signed_total_dot.
  transitivity (B * sum_below width (fun j => Rabs (w j) * norm (u j)));
    [| nra].
  rewrite <- sum_below_scale. apply sum_below_mono. intros j _.
  destruct (unit_direction (u j)) as (v & small & direction).
  pose proof (norm_nonneg (u j)).
  rewrite (signed_total_ext _ (fun z => norm (u j) * G (exist _ v small) z))
    by (intros; rewrite direction; now apply relu_homogeneous).
  rewrite signed_total_scale, Rle_abs at 1.
  rewrite !Rabs_mult, (Rabs_pos_eq (norm _)), <- Rmult_assoc, (Rmult_comm B)
    by easy.
  apply Rmult_le_compat_l, top. auto using Rmult_le_pos, Rabs_pos.
Qed.
