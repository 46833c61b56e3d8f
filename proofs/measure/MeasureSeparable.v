(** * Separable classes

    A countable class is separable, and so is its image under a Lipschitz map.
    So is any set of linear functions with weights in a separable space, such as
    R^n: cover the space by countably many small cells, and choose one member of
    the class in each cell that holds any. The hyperplanes of R^n are separable
    although their signs jump, since a hyperplane can be approached from its
    negative side.

    Nothing here is about measures. *)

From Coq Require Cantor.
From Symbounds Require Export MeasureFunctions Separable Instances.
Set Bullet Behavior "Strict Subproofs".

(** ** Limits *)

Definition mesh (n : nat) : R := / (INR n + 1).

Lemma mesh_positive n : 0 < mesh n.
Proof. apply Rinv_0_lt_compat. pose proof (pos_INR n). lra. Qed.

Lemma mesh_vanishes c eta :
  0 < eta -> exists N, forall n, (N <= n)%nat -> c * mesh n < eta.
Proof.
  intros positive. destruct (INR_unbounded (c / eta)) as [N large].
  exists N. intros n later%le_INR. pose proof (pos_INR n).
  apply div_lt_iff in large; [| easy]. apply div_lt_iff; nra.
Qed.

Lemma limit_of_errors (u : nat -> R) l c :
  (forall n, Rabs (u n - l) <= c * mesh n) -> Un_cv u l.
Proof.
  intros near eta positive.
  destruct (mesh_vanishes c eta positive) as [N small].
  exists N. intros n later%small. specialize (near n). unfold R_dist. lra.
Qed.

Lemma limit_const c : Un_cv (fun _ => c) c.
Proof. apply (limit_of_errors _ _ 0). intros n. split_Rabs; lra. Qed.

Lemma limit_lipschitz phi L (u : nat -> R) l :
  0 < L -> lipschitz phi L -> Un_cv u l -> Un_cv (fun n => phi (u n)) (phi l).
Proof.
  intros positive lipschitz limit eta ?.
  destruct (limit (eta / L)) as [N near]; [apply lt_div_iff; lra |].
  exists N. intros n later%near%lt_div_iff; [| easy].
  specialize (lipschitz (u n) l). unfold R_dist in *. lra.
Qed.

(** ** Classes *)

Section Classes.
Context {Z I : Type}.
Implicit Types F G : I -> Z -> R.

Theorem countable_separable F (index : nat -> I) :
  (forall i, exists k, F (index k) = F i) -> separable_class F.
Proof.
  intros onto. exists index. intros i. destruct (onto i) as [k <-].
  exists (fun _ => k). intros z. apply limit_const.
Qed.

Lemma separable_inhabited F : separable_class F -> inhabited I.
Proof. intros [index _]. exact (inhabits (index O)). Qed.

Lemma separable_dense F :
  separable_class F -> exists index : nat -> I, dense_subclass F index.
Proof.
  intros [index limits]. exists index. intros i points eta positive.
  destruct (limits i) as [k limit].
  enough (exists N, forall n z, (N <= n)%nat -> In z points ->
            Rabs (F (index (k n)) z - F i z) <= eta) as [N near] by eauto.
  induction points as [| x points [N IH]]; [now exists O |].
  destruct (limit x eta positive) as [N' near]. exists (N + N')%nat.
  intros n z later [<- | inside].
  - apply Rlt_le, near. lia.
  - apply IH; [lia | easy].
Qed.

Lemma separable_image G F L :
  lipschitz_image G F L -> 0 < L -> separable_class F -> separable_class G.
Proof.
  intros (phi & lipschitz & image) positive [index limits].
  exists index. intros i. destruct (limits i) as [k limit]. exists k. intros z.
  rewrite image. eapply Un_cv_ext; [intros n; symmetry; apply image |].
  now apply (limit_lipschitz _ L).
Qed.
End Classes.

Lemma separable_ramp_losses {Z I} y (F : I -> Z -> R) rho :
  sign_valued y -> 0 < rho -> separable_class F ->
  separable_class (fun i => ramp_loss y rho (F i)).
Proof.
  intros ? ?. apply (separable_image _ F (/ rho));
    auto using ramp_losses_lipschitz_image, Rinv_0_lt_compat.
Qed.

Lemma separable_errors {Z I} y (F : I -> Z -> R) :
  sign_valued y -> binary_class F -> separable_class F ->
  separable_class (fun i => error y (F i)).
Proof.
  intros labels signs. apply (separable_image _ F 1); [| lra].
  exists (fun z u => (1 - y z * u) / 2). split.
  - intros z u v. destruct (labels z) as [-> | ->]; split_Rabs; lra.
  - intros i z. rewrite error_of_signs by easy. lra.
Qed.

(** ** The rationals, and R^n *)

(** A double sequence, read as a single one. *)
Definition unpair {A} (f : nat -> nat -> A) (k : nat) : A :=
  f (fst (Cantor.of_nat k)) (snd (Cantor.of_nat k)).

Lemma unpair_onto {A} (f : nat -> nat -> A) a b : exists k, unpair f k = f a b.
Proof.
  exists (Cantor.to_nat (a, b)). unfold unpair. now rewrite Cantor.cancel_of_to.
Qed.

Definition rational : nat -> R :=
  unpair (fun n k => unpair (fun a b => INR a - INR b) k * mesh n).

Lemma rational_dense x eta : 0 < eta -> exists k, Rabs (rational k - x) <= eta.
Proof.
  intros positive. destruct (mesh_vanishes 1 eta positive) as [n small].
  specialize (small n (le_n n)). pose proof (mesh_positive n).
  destruct (archimed (x / mesh n)) as [above near]. set (p := up _) in *.
  destruct (unpair_onto (fun a b => INR a - INR b)
              (Z.to_nat p) (Z.to_nat (- p))) as [j numerator].
  exists (Cantor.to_nat (n, j)). unfold rational, unpair at 1.
  rewrite Cantor.cancel_of_to. cbn [fst snd].
  rewrite numerator, !INR_IZR_INZ, <- minus_IZR.
  replace (_ - _)%Z with p by lia.
  replace x with (x / mesh n * mesh n) by (field; lra). apply Rabs_le_iff. nra.
Qed.

Fixpoint rational_vector (n : nat) : nat -> nat -> R :=
  match n with
  | O => fun _ _ => 0
  | S last => unpair (fun a b j =>
      if Nat.eqb j last then rational a else rational_vector last b j)
  end.

Lemma rational_vector_dense n (v : nat -> R) eta : 0 < eta ->
  exists k, forall j, (j < n)%nat -> Rabs (rational_vector n k j - v j) <= eta.
Proof.
  intros positive. induction n as [| n [b IH]]; [now exists O |].
  destruct (rational_dense (v n) eta positive) as [a near].
  exists (Cantor.to_nat (a, b)). intros j below.
  cbn [rational_vector]. unfold unpair. rewrite Cantor.cancel_of_to.
  destruct (Nat.eqb_spec j n) as [-> |]; [easy | apply IH; lia].
Qed.

Theorem euclidean_separable n : separable_space (euclidean n).
Proof.
  exists (rational_vector n). intros v eta positive. pose proof (pos_INR n).
  set (side := eta / (INR n + 1)). assert (0 < side) by (apply lt_div_iff; lra).
  destruct (rational_vector_dense n v side) as [k near]; [easy |].
  exists k. apply sqrt_le; [lra |]. cbn [inner euclidean add_multiple].
  unfold dot. rewrite (sum_below_mono _ _ (fun _ => side ^ 2)), sum_below_const.
  - replace eta with (side * (INR n + 1)) by (unfold side; field; lra).
    rewrite Rpow_mult_distr. assert (INR n <= (INR n + 1) ^ 2) by nra. nra.
  - intros j below%near%Rabs_le_iff. nra.
Qed.

(** ** Linear functions *)

Section Linear.
Context {V : inner_product_space} (separable : separable_space V).

Definition close (u v : V) eta :=
  forall x, Rabs (inner u x - inner v x) <= eta * norm x.

Lemma close_of_distance u v eta : distance u v <= eta -> close v u eta.
Proof.
  intros near x. apply Rabs_le_iff.
  pose proof (cauchy_schwarz _ x _ _ near (Rle_refl _)) as small.
  rewrite inner_linear in small. lra.
Qed.

(** Any family of vectors, each with a number, has a countable dense part. *)
Lemma dense_subfamily {I} (w : I -> V) (c : I -> R) : inhabited I ->
  exists index : nat -> I, forall i eta, 0 < eta -> exists k,
    close (w (index k)) (w i) eta /\ Rabs (c (index k) - c i) <= eta.
Proof.
  intros [some]. destruct separable as [centre dense].
  set (ball n a b i :=
         close (centre a) (w i) (mesh n) /\ Rabs (rational b - c i) <= mesh n).
  set (cell := unpair (fun n => unpair (ball n))).
  destruct (choice (fun k j => forall i, cell k i -> cell k j))
    as [index chosen].
  { intros k. destruct (classic (exists i, cell k i)) as [[i ?] |];
      [now exists i | exists some; firstorder]. }
  exists index. intros i eta positive.
  destruct (mesh_vanishes 2 eta positive) as [n small].
  specialize (small n (le_n n)).
  destruct (dense (w i) _ (mesh_positive n)) as [a near_w%close_of_distance].
  destruct (rational_dense (c i) _ (mesh_positive n)) as [b near_c].
  destruct (unpair_onto (ball n) a b) as [j inner_code].
  destruct (unpair_onto (fun n => unpair (ball n)) n j) as [k code].
  exists k. specialize (chosen k i). unfold cell in chosen.
  rewrite code, inner_code in chosen.
  destruct chosen as [near_w' near_c']; [easy |]. split.
  - intros x. generalize (near_w x) (near_w' x) (norm_nonneg x).
    rewrite !Rabs_le_iff. nra.
  - rewrite Rabs_le_iff in *. lra.
Qed.

Lemma linear_limits {I} (w : I -> V) (c : I -> R) : inhabited I ->
  exists index : nat -> I, forall i, exists k : nat -> nat,
    Un_cv (fun n => c (index (k n))) (c i) /\
    forall x, Un_cv (fun n => inner (w (index (k n))) x) (inner (w i) x).
Proof.
  intros (index & dense)%(dense_subfamily w c). exists index. intros i.
  destruct (choice _ (fun n => dense i _ (mesh_positive n))) as [k near].
  exists k. split.
  - apply (limit_of_errors _ _ 1). intros n. rewrite Rmult_1_l. apply near.
  - intros x. apply (limit_of_errors _ _ (norm x)). intros n.
    rewrite Rmult_comm. apply near.
Qed.

(** The weights may be any set: a ball in any norm, with or without a bias. *)
Theorem linear_separable {Z I} (x : Z -> V) (w : I -> V) (b : I -> R) F :
  inhabited I -> (forall i z, F i z = inner (w i) (x z) + b i) ->
  separable_class F.
Proof.
  intros (index & limits)%(linear_limits w b) affine. exists index. intros i.
  destruct (limits i) as (k & bias & weights). exists k. intros z.
  rewrite affine. eapply Un_cv_ext; [intros n; symmetry; apply affine |].
  now apply CV_plus.
Qed.

(** Raising the bias by more than the weights can move the score keeps a point
    of the hyperplane on the positive side. *)
Lemma halfspaces_separable {Z} (features : Z -> V) :
  separable_class (fun (plane : V * R) z =>
                     sign_of (inner (fst plane) (features z) + snd plane)).
Proof.
  destruct (dense_subfamily fst snd (inhabits (origin V, 0))) as [plane dense].
  exists plane. intros [w b]. cbn [fst snd].
  destruct (choice _ (fun n => dense (w, b + mesh n) _
                                 (pow_lt _ 2 (mesh_positive n)))) as [k near].
  exists k. intros z eta positive.
  set (x := features z). set (score := inner w x + b).
  destruct (mesh_vanishes (norm x + 1) 1 Rlt_0_1) as [N fine].
  assert (exists N, forall n, (N <= n)%nat -> score < 0 -> 2 * mesh n < - score)
    as [N' finer].
  { destruct (Rlt_or_le score 0); [| exists O; intros; lra].
    destruct (mesh_vanishes 2 (- score)) as [N' ?]; [lra | eauto]. }
  exists (N + N')%nat. intros n later.
  specialize (fine n ltac:(lia)). specialize (finer n ltac:(lia)).
  destruct (near n) as [near_w near_b]. specialize (near_w x).
  rewrite Rabs_le_iff in near_w, near_b. cbn [fst snd] in near_w, near_b.
  pose proof (mesh_positive n).
  assert (mesh n ^ 2 * (norm x + 1) <= mesh n) by nra.
  unfold sign_of, R_dist, score in *.
  do 2 destruct (Rle_dec _ _); split_Rabs; lra.
Qed.
End Linear.

Theorem hyperplanes_separable {Z I} (F : I -> Z -> R) n :
  hyperplanes F n -> separable_class F.
Proof.
  intros (x & _ & only & all).
  destruct (halfspaces_separable (euclidean_separable n) x) as [plane limits].
  destruct (choice _ (fun k => all (fst (plane k)) (snd (plane k))))
    as [index chosen].
  exists index. intros i. destruct (only i) as (w & b & same).
  destruct (limits (w, b)) as [k limit]. exists k. intros z. rewrite same.
  eapply Un_cv_ext; [intros j; symmetry; apply chosen | apply limit].
Qed.
