(** * The algebra of complexities

    Scaling a class by [c] scales its complexity by [|c|]. Adding a fixed
    function, or multiplying by labels, leaves it as it is, and the 0-1 loss
    halves it. Each of these keeps the distances between members in proportion,
    so it is a case of equality in the contraction lemma.

    A signed sum is linear. So the complexity of a class of sums is at most the
    sum of the complexities, and averaging members adds nothing. *)

From Symbounds Require Export Contraction.

Section Proportional.
Context {Z I : Type}.
Implicit Types F G : I -> Z -> R.

(** At each point [G] is an affine function of [F], with slope [L] or [- L]. *)
Lemma emp_rad_affine G F (slope offset : Z -> R) L {m} (s : sample Z m) :
  inhabited I -> pointwise_bounded F -> (forall z, Rabs (slope z) = L) ->
  0 <= L -> (forall i z, G i z = slope z * F i z + offset z) ->
  emp_rad G s = L * emp_rad F s.
Proof.
  intros nonempty bounded_F steepness L_nonneg affine.
  apply emp_rad_proportional; try easy. intros z i j.
  rewrite !affine, <- (steepness z), <- Rabs_mult. f_equal. ring.
Qed.

Theorem scaled_class G F m (s : sample Z m) c :
  inhabited I -> pointwise_bounded F -> scaled_by G F c -> 1 <= INR m ->
  emp_rad G s = Rabs c * emp_rad F s.
Proof.
  intros nonempty bounded_F scaled _.
  apply (emp_rad_affine G F (fun _ => c) (fun _ => 0)); auto using Rabs_pos.
  intros i z. rewrite scaled. ring.
Qed.

Theorem shifted_class G F m (s : sample Z m) :
  inhabited I -> pointwise_bounded F -> shift_of G F -> 1 <= INR m ->
  emp_rad G s = emp_rad F s.
Proof.
  intros nonempty bounded_F [f shifted] _.
  rewrite (emp_rad_affine G F (fun _ => 1) f 1); auto using Rabs_R1; try lra.
  intros i z. rewrite shifted. ring.
Qed.

Lemma labels_drop_out F y {m} (s : sample Z m) :
  sign_valued y -> inhabited I -> pointwise_bounded F ->
  emp_rad (fun i z => y z * F i z) s = emp_rad F s.
Proof.
  intros labels nonempty bounded_F.
  rewrite (emp_rad_affine _ F y (fun _ => 0) 1); try routine.
  - intros z. destruct (labels z); split_Rabs; lra.
  - intros. ring.
Qed.

Lemma emp_rad_opp F {m} (s : sample Z m) :
  inhabited I -> pointwise_bounded F ->
  emp_rad (fun i z => - F i z) s = emp_rad F s.
Proof.
  intros nonempty bounded_F.
  rewrite (emp_rad_affine _ F (fun _ => -1) (fun _ => 0) 1); try routine.
  - intros z. split_Rabs; lra.
  - intros. ring.
Qed.

Lemma error_of_signs (y h : Z -> R) z :
  sign_valued y -> sign_valued h -> error y h z = (1 - y z * h z) / 2.
Proof.
  intros labels scores. unfold error, indicator.
  destruct (labels z) as [-> | ->], (scores z) as [-> | ->], (decide _); lra.
Qed.

Theorem zero_one_loss G F y m (s : sample Z m) :
  sign_valued y -> inhabited I -> binary_class F -> zero_one_class G F y ->
  1 <= INR m ->
  emp_rad G s = emp_rad F s / 2.
Proof.
  intros labels nonempty binary_F losses _.
  rewrite (emp_rad_affine G F (fun z => - y z / 2) (fun _ => 1 / 2) (1 / 2));
    try routine.
  - intros z. destruct (labels z); split_Rabs; lra.
  - intros i z. rewrite losses, error_of_signs by easy. lra.
Qed.

(** ** The same in expectation *)

Corollary labels_drop_out_rad F y (D : law Z) m :
  sign_valued y -> inhabited I -> bounded_class F ->
  rad D (fun i z => y z * F i z) m = rad D F m.
Proof.
  intros. apply expect_ext. auto using labels_drop_out, bounded_class_pointwise.
Qed.

Corollary zero_one_loss_rad G F y m (D : law Z) :
  sign_valued y -> inhabited I -> binary_class F -> zero_one_class G F y ->
  1 <= INR m ->
  rad D G m = rad D F m / 2.
Proof.
  intros. unfold rad. rewrite <- expect_div by boundedness.
  apply expect_ext. eauto using zero_one_loss.
Qed.
End Proportional.

(** ** Sums *)

Section Sums.
Context {Z I J K : Type}.
Variables (G : K -> Z -> R) (F : I -> Z -> R) (F' : J -> Z -> R).

Lemma sums_pointwise_bounded :
  pointwise_bounded F -> pointwise_bounded F' -> sums_of G F F' ->
  pointwise_bounded G.
Proof.
  intros bounded_F bounded_F' sums z.
  destruct (bounded_F z) as [M range], (bounded_F' z) as [M' range'].
  exists (M + M'). intros k. destruct (sums k) as [i [j ->]].
  generalize (range i) (range' j). lra.
Qed.

Theorem sum_of_classes m (s : sample Z m) :
  inhabited K -> pointwise_bounded F -> pointwise_bounded F' ->
  sums_of G F F' -> 1 <= INR m ->
  emp_rad G s <= emp_rad F s + emp_rad F' s.
Proof.
  intros nonempty bounded_F bounded_F' sums _. unfold emp_rad.
  rewrite <- Rdiv_plus_distr, <- expect_add by boundedness.
  apply div_INR_le, expect_mono; try boundedness. intros sigma.
  apply sup_le; [easy |]. intros k. destruct (sums k) as [i [j sum]].
  rewrite (signed_total_ext _ (fun z => F i z + F' j z)), signed_total_add
    by easy.
  apply Rplus_le_compat.
  - apply (le_sup (fun i => signed_total (F i) s sigma)). boundedness.
  - apply (le_sup (fun j => signed_total (F' j) s sigma)). boundedness.
Qed.
End Sums.

(** ** Convex hulls *)

Section Hull.
Context {Z I J : Type} (G : J -> Z -> R) (F : I -> Z -> R).

Lemma convex_hull_pointwise_bounded :
  pointwise_bounded F -> in_convex_hull G F -> pointwise_bounded G.
Proof.
  intros bounded_F hull z. destruct (bounded_F z) as [M range]. exists M.
  intros j. destruct (hull j) as [weights ->]. now apply expect_between.
Qed.

Lemma convex_hull_bounded :
  bounded_class F -> in_convex_hull G F -> bounded_class G.
Proof.
  intros [M range] hull. exists M. intros j z.
  destruct (hull j) as [weights ->]. now apply expect_between.
Qed.

Lemma signed_total_average (weights : law I) {m} (s : sample Z m) sigma :
  pointwise_bounded F ->
  signed_total (fun z => weights (fun i => F i z)) s sigma
  = weights (fun i => signed_total (F i) s sigma).
Proof.
  intros bounded_F. induction s as [| k z s IH]; cbn.
  - now rewrite expect_const.
  - now rewrite IH, expect_linear by boundedness.
Qed.

Theorem convex_hull m (s : sample Z m) :
  inhabited J -> pointwise_bounded F -> in_convex_hull G F -> 1 <= INR m ->
  emp_rad G s <= emp_rad F s.
Proof.
  intros nonempty bounded_F hull _. apply emp_rad_dominated; [easy |].
  intros j sigma. destruct (hull j) as [weights average].
  rewrite (signed_total_ext _ _ s sigma (fun z _ => average z)).
  rewrite signed_total_average by easy.
  apply expect_le; [boundedness |]. intros i.
  apply (le_sup (fun i => signed_total (F i) s sigma)). boundedness.
Qed.

Corollary convex_hull_rad m (D : law Z) :
  inhabited J -> bounded_class F -> in_convex_hull G F -> 1 <= INR m ->
  rad D G m <= rad D F m.
Proof.
  intros. apply rad_le_expect; [easy | | boundedness |]; auto using
    convex_hull_pointwise_bounded, convex_hull, bounded_class_pointwise.
Qed.
End Hull.
