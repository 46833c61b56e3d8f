(** * Rademacher complexity: first facts

    A signed sum is linear in the function, and has mean 0 over the signs. So a
    complexity is never negative, and a class whose signed sums never exceed
    those of another has the smaller complexity. A bound on the empirical
    complexity that holds on every sample passes to its expectation. *)

From Symbounds Require Export Expectation.

Section SignedTotals.
Context {Z : Type}.
Implicit Types f g : Z -> R.

Lemma signed_total_ext f g {m} (s : sample Z m) sigma :
  (forall z, member z s -> f z = g z) ->
  signed_total f s sigma = signed_total g s sigma.
Proof.
  induction s as [| k z s IH]; cbn; intros same; [easy |].
  now rewrite same, IH by auto.
Qed.

Lemma signed_total_add f g {m} (s : sample Z m) sigma :
  signed_total (fun z => f z + g z) s sigma
  = signed_total f s sigma + signed_total g s sigma.
Proof. induction s as [| k z s IH]; cbn; rewrite ?IH; ring. Qed.

Lemma signed_total_scale c f {m} (s : sample Z m) sigma :
  signed_total (fun z => c * f z) s sigma = c * signed_total f s sigma.
Proof. induction s as [| k z s IH]; cbn; rewrite ?IH; ring. Qed.

Lemma signed_total_opp f {m} (s : sample Z m) sigma :
  signed_total (fun z => - f z) s sigma = - signed_total f s sigma.
Proof. induction s as [| k z s IH]; cbn; rewrite ?IH; ring. Qed.

Lemma expect_signed_total g {m} (s : sample Z m) :
  signs m (fun sigma => signed_total g s sigma) = 0.
Proof.
  induction s as [| k z s IH]; [easy |].
  rewrite signs_S. cbn [signed_total newest older sign].
  rewrite !(expect_add _ _ (fun sigma => signed_total g s sigma)), IH,
    !expect_const by boundedness.
  lra.
Qed.
End SignedTotals.

Section Classes.
Context {Z I : Type} (F : I -> Z -> R).

Lemma emp_rad_nonneg {m} (s : sample Z m) :
  inhabited I -> pointwise_bounded F -> 0 <= emp_rad F s.
Proof.
  intros [i] bounded_F. apply Rmult_le_pos; [| apply inv_INR_nonneg].
  rewrite <- (expect_signed_total (F i) s).
  apply expect_mono; try boundedness. intros sigma.
  apply (le_sup (fun i => signed_total (F i) s sigma)). boundedness.
Qed.

Lemma rad_nonneg D m : inhabited I -> bounded_class F -> 0 <= rad D F m.
Proof.
  intros. apply le_expect; [boundedness |].
  auto using emp_rad_nonneg, bounded_class_pointwise.
Qed.

Lemma emp_rad_scale c {m} (s : sample Z m) :
  inhabited I -> pointwise_bounded F -> 0 <= c ->
  emp_rad (fun i z => c * F i z) s = c * emp_rad F s.
Proof.
  intros nonempty bounded_F c_nonneg. unfold emp_rad, Rdiv.
  rewrite <- Rmult_assoc, <- expect_scale by boundedness. f_equal.
  apply expect_ext. intros sigma.
  rewrite <- (Rplus_0_r (c * _)), <- sup_affine by routine.
  apply sup_ext. intros i. rewrite Rplus_0_r. apply signed_total_scale.
Qed.

(** The complexity of [G] is the smaller if each of its signed sums is at most
    the largest of [F]. *)
Lemma emp_rad_dominated {J} (G : J -> Z -> R) {m} (s : sample Z m) :
  inhabited J ->
  (forall j sigma,
    signed_total (G j) s sigma <= sup (fun i => signed_total (F i) s sigma)) ->
  emp_rad G s <= emp_rad F s.
Proof.
  intros nonempty below. apply div_INR_le, expect_mono; try boundedness.
  intros sigma. now apply sup_le.
Qed.

Lemma emp_rad_subclass {J} (G : J -> Z -> R) {m} (s : sample Z m) :
  inhabited J -> pointwise_bounded F ->
  (forall j, exists i, forall z, member z s -> G j z = F i z) ->
  emp_rad G s <= emp_rad F s.
Proof.
  intros nonempty bounded_F inside. apply emp_rad_dominated; [easy |].
  intros j sigma. destruct (inside j) as [i same].
  rewrite (signed_total_ext _ _ _ _ same).
  apply (le_sup (fun i => signed_total (F i) s sigma)). boundedness.
Qed.

(** ** Taking expectations *)

Lemma rad_le_expect D m (B : sample Z m -> R) :
  inhabited I -> pointwise_bounded F -> bounded B ->
  (forall s, emp_rad F s <= B s) -> rad D F m <= iid D m B.
Proof.
  intros nonempty bounded_F [M range] below.
  apply expect_mono; [| now exists M | easy].
  apply (in_range_bounded _ 0 M). intros s.
  split; [now apply emp_rad_nonneg |]. rewrite below. apply range.
Qed.

Lemma rad_le D m B : inhabited I -> pointwise_bounded F ->
  (forall s : sample Z m, emp_rad F s <= B) -> rad D F m <= B.
Proof.
  intros. rewrite <- (expect_const (iid D m) B).
  apply rad_le_expect; auto using bounded_const.
Qed.
End Classes.

Lemma rad_le_scaled {Z I J} D (G : J -> Z -> R) (F : I -> Z -> R) m L :
  inhabited J -> pointwise_bounded G -> bounded_class F ->
  (forall s : sample Z m, emp_rad G s <= L * emp_rad F s) ->
  rad D G m <= L * rad D F m.
Proof.
  intros. unfold rad at 2. rewrite <- expect_scale by boundedness.
  apply rad_le_expect; routine.
Qed.

Lemma rad_eq_scaled {Z I J} D (G : J -> Z -> R) (F : I -> Z -> R) m L :
  bounded_class F -> (forall s : sample Z m, emp_rad G s = L * emp_rad F s) ->
  rad D G m = L * rad D F m.
Proof.
  intros. unfold rad. rewrite <- expect_scale by boundedness.
  now apply expect_ext.
Qed.
