(** * The margin losses

    For a margin [u] and [rho > 0],

      [indicator (u <= 0) <= ramp rho u <= indicator (u < rho)
                                        <= indicator (u <= rho)].

    The ramp grows with [rho], and has Lipschitz constant [1 / rho]. So by
    contraction the ramp losses of a class have at most [1 / rho] times its
    complexity. *)

From Symbounds Require Export ClassAlgebra.

Lemma ramp_nonpositive rho u : 0 < rho -> u <= 0 -> ramp rho u = 1.
Proof.
  intros rho_positive wrong. assert (u / rho <= 0) by (apply div_le_iff; lra).
  unfold ramp. rewrite Rmax_right, Rmin_left; lra.
Qed.

Lemma ramp_beyond rho u : 0 < rho -> rho <= u -> ramp rho u = 0.
Proof.
  intros rho_positive beyond. assert (1 <= u / rho) by (apply le_div_iff; lra).
  unfold ramp. rewrite Rmax_left, Rmin_right; lra.
Qed.

Lemma ramp_mono rho rho' u : 0 < rho <= rho' -> ramp rho u <= ramp rho' u.
Proof.
  intros order. destruct (Rle_lt_dec u 0) as [wrong | right].
  - rewrite !ramp_nonpositive; lra.
  - apply Rle_min_compat_l, Rle_max_compat_l.
    assert (/ rho' <= / rho) by (apply Rinv_le_contravar; lra). nra.
Qed.

Lemma ramp_lipschitz rho : 0 < rho -> lipschitz (ramp rho) (/ rho).
Proof.
  intros rho_positive u v.
  rewrite <- (Rabs_pos_eq (/ rho)), <- Rabs_mult
    by now apply Rlt_le, Rinv_0_lt_compat.
  unfold ramp, Rmin, Rmax. apply Rabs_le_iff.
  destruct (Rle_dec 0 (1 - u / rho)), (Rle_dec 0 (1 - v / rho));
    repeat destruct (Rle_dec _ _); split_Rabs; lra.
Qed.

Section Losses.
Context {Z : Type} (y : Z -> R).

Lemma error_le_ramp_loss rho h z :
  0 < rho -> error y h z <= ramp_loss y rho h z.
Proof.
  intros rho_positive. apply indicator_le; [apply ramp_range |].
  intros wrong. unfold ramp_loss. rewrite ramp_nonpositive; lra.
Qed.

Lemma ramp_loss_le_below_margin rho h z :
  0 < rho -> ramp_loss y rho h z <= below_margin y rho h z.
Proof.
  intros rho_positive. unfold ramp_loss, below_margin, indicator.
  destruct (decide _); [apply ramp_range | rewrite ramp_beyond; lra].
Qed.

Lemma risk_le_ramp (D : law Z) rho h :
  0 < rho -> risk D y h <= D (ramp_loss y rho h).
Proof.
  intros. apply expect_mono; try boundedness. auto using error_le_ramp_loss.
Qed.

Lemma risk_range (D : law Z) h : 0 <= risk D y h <= 1.
Proof. apply Pr_range. Qed.

Lemma emp_margin_loss_range rho h {m} (s : sample Z m) :
  1 <= INR m -> 0 <= emp_margin_loss y rho h s <= 1.
Proof. intros. apply mean_between; [easy |]. intros z. apply ramp_range. Qed.

Lemma emp_margin_loss_mono rho rho' h {m} (s : sample Z m) :
  0 < rho <= rho' -> emp_margin_loss y rho h s <= emp_margin_loss y rho' h s.
Proof. intros. apply mean_mono. intros z. now apply ramp_mono. Qed.
End Losses.

Section Classes.
Context {Z I : Type} (y : Z -> R) (F : I -> Z -> R).

Theorem error_le_ramp m (s : sample Z m) rho : 1 <= INR m -> 0 < rho ->
  forall i, emp_risk y (F i) s <= emp_margin_loss y rho (F i) s.
Proof. intros. apply mean_mono. auto using error_le_ramp_loss. Qed.

Theorem ramp_le_indicator m (s : sample Z m) rho : 1 <= INR m -> 0 < rho ->
  forall i, emp_margin_loss y rho (F i) s <= mean (below_margin y rho (F i)) s.
Proof. intros. apply mean_mono. auto using ramp_loss_le_below_margin. Qed.

Theorem indicator_le_weak m (s : sample Z m) rho : 1 <= INR m -> 0 < rho ->
  forall i,
    mean (below_margin y rho (F i)) s <= mean (within_margin y rho (F i)) s.
Proof. intros. apply mean_mono. intros z. apply indicator_mono, Rlt_le. Qed.

(** ** The class of ramp losses *)

Lemma ramp_losses_in_range rho :
  class_in_range (fun i => ramp_loss y rho (F i)) 0 1.
Proof. intros i z. apply ramp_range. Qed.

Lemma ramp_losses_lipschitz_image rho : sign_valued y -> 0 < rho ->
  lipschitz_image (fun i => ramp_loss y rho (F i)) F (/ rho).
Proof.
  intros labels rho_positive. exists (fun z u => ramp rho (y z * u)).
  split; [| easy]. intros z u v.
  rewrite (ramp_lipschitz rho rho_positive _ _). apply Req_le. f_equal.
  destruct (labels z) as [-> | ->]; split_Rabs; lra.
Qed.

Lemma ramp_losses_emp_rad_le rho {m} (s : sample Z m) :
  sign_valued y -> inhabited I -> pointwise_bounded F ->
  1 <= INR m -> 0 < rho ->
  emp_rad (fun i => ramp_loss y rho (F i)) s <= / rho * emp_rad F s.
Proof.
  intros. apply contraction; auto using ramp_losses_lipschitz_image.
  now apply Rlt_le, Rinv_0_lt_compat.
Qed.

Lemma ramp_losses_rad_le rho (D : law Z) m :
  sign_valued y -> inhabited I -> bounded_class F -> 1 <= INR m -> 0 < rho ->
  rad D (fun i => ramp_loss y rho (F i)) m <= / rho * rad D F m.
Proof.
  intros. apply contraction_rad; auto using ramp_losses_lipschitz_image.
  now apply Rlt_le, Rinv_0_lt_compat.
Qed.

(** ** The class of 0-1 losses *)

Lemma errors_in_range : class_in_range (fun i => error y (F i)) 0 1.
Proof. intros i z. apply indicator_range. Qed.

Lemma errors_swappable (D : law Z) m :
  sign_valued y -> binary_class F -> margin_swappable D y F m ->
  swappable D (fun i => error y (F i)) m.
Proof.
  intros labels binary_F exchange.
  replace (fun i => error y (F i)) with (fun i => ramp_loss y 1 (F i)).
  { apply exchange. lra. }
  extensionality i. extensionality z. rewrite error_of_signs by easy.
  unfold ramp_loss.
  destruct (labels z) as [-> | ->], (binary_F i z) as [-> | ->];
    solve [rewrite ramp_beyond; lra | rewrite ramp_nonpositive; lra].
Qed.
End Classes.
