(** * The VC dimension of hyperplanes

    In R^n it is n + 1, or n for hyperplanes through the origin.

    Upper bound: the signs of the span of k functions shatter at most k points.
    Two functions that differ in sign at the newest point and agree on the rest
    have a positive combination that vanishes there. So the rest is shattered
    by functions that vanish at that point, and they span one dimension fewer.

    Lower bound: the basis vectors are shattered, and with a bias so is the
    origin along with them.

    Canonical hyperplanes that shatter m points have a Rademacher complexity of
    at least 1 on them, and at most r Lambda / sqrt m. So m <= (r Lambda)^2. *)

From Symbounds Require Import Span.
From Symbounds Require Export BinomialSums Linear.

Lemma sign_of_eq u b : sign_of u = sign b <-> if b then 0 <= u else u < 0.
Proof. unfold sign_of. destruct (Rle_dec 0 u), b; cbn; lra. Qed.

Lemma sign_of_values u : sign_of u = 1 \/ sign_of u = -1.
Proof. unfold sign_of. destruct (Rle_dec 0 u); auto. Qed.

Lemma realises_ext {Z} (g h : Z -> R) {m} (s : sample Z m) sigma :
  (forall z, g z = h z) -> realises g s sigma -> realises h s sigma.
Proof. now intros ->%functional_extensionality. Qed.

(** ** The VC dimension as a number *)

Section Dimension.
Context {Z I : Type} (F : I -> Z -> R).

Lemma vc_at_most_mono d d' : vc_at_most F d -> d <= d' -> vc_at_most F d'.
Proof. intros small larger m s shattered%small. lra. Qed.

Lemma vc_dimension_between d {m} (s : sample Z m) :
  vc_at_most F d -> shatters F s -> INR m <= vc_dimension F <= d.
Proof.
  intros small shattered.
  set (sizes := {m | exists s : sample Z m, shatters F s}).
  apply (sup_between (fun k : sizes => INR (proj1_sig k)) d
           (exist _ m (ex_intro _ s shattered))).
  intros [k [t shattered_t]]. now apply (small k t).
Qed.

Lemma vc_dimension_range d :
  inhabited I -> vc_at_most F d -> 0 <= vc_dimension F <= d.
Proof.
  intros [i] small. apply (vc_dimension_between d no_points small).
  intros sigma. now exists i.
Qed.

End Dimension.

(** ** Upper bound *)

Section UpperBound.
Context {Z : Type}.
Implicit Types f g : Z -> R.

Lemma realises_combination a b f g {m} (s : sample Z m) sigma :
  0 < a -> 0 <= b ->
  realises (fun z => sign_of (f z)) s sigma ->
  realises (fun z => sign_of (g z)) s sigma ->
  realises (fun z => sign_of (a * f z + b * g z)) s sigma.
Proof.
  intros a_positive b_nonneg. induction s as [| k z s IH]; [easy |].
  cbn. rewrite !sign_of_eq. intros [sign_f rest_f] [sign_g rest_g].
  split; [destruct (newest sigma); nra | auto].
Qed.

Lemma span_shatters_at_most {m} (s : sample Z m) basis :
  (forall sigma,
     exists f, in_span basis f /\ realises (fun z => sign_of (f z)) s sigma) ->
  (m <= length basis)%nat.
Proof.
  revert basis. induction s as [| k z s IH]; intros basis shattered; [lia |].
  destruct (vanishing_span_is_smaller basis z)
    as [vanish | (smaller & -> & spans)].
  - destruct (law_inhabited (signs k)) as [sigma].
    destruct (shattered (false ::: sigma))
      as (f & zero%vanish & negative%sign_of_eq & _).
    cbn in negative. lra.
  - apply le_n_S, IH. intros sigma.
    destruct (shattered (true ::: sigma))
      as (f & span_f & nonneg%sign_of_eq & rest_f).
    destruct (shattered (false ::: sigma))
      as (g & span_g & negative%sign_of_eq & rest_g).
    cbn in *. exists (fun x => - g z * f x + f z * g x). split.
    + apply spans; [now apply in_span_combination | ring].
    + apply realises_combination; routine.
Qed.

Lemma vc_at_most_span {I} (F : I -> Z -> R) basis :
  (forall i, exists f, in_span basis f /\ forall z, F i z = sign_of (f z)) ->
  vc_at_most F (INR (length basis)).
Proof.
  intros spanned m s shattered. apply le_INR, (span_shatters_at_most s).
  intros sigma. destruct (shattered sigma) as [i fits].
  destruct (spanned i) as (f & span_f & scores). eauto using realises_ext.
Qed.

Lemma coordinates_span (x : Z -> nat -> R) n :
  exists basis, length basis = n /\
    forall w, in_span basis (fun z => dot n w (x z)).
Proof.
  induction n as [| n (basis & <- & spans)]; [now exists nil |].
  exists ((fun z => x z (length basis)) :: basis)%list. split; [easy |].
  intros w. exists (w (length basis)). generalize (spans w).
  apply in_span_ext. intros z. unfold dot. cbn. ring.
Qed.

(** These two hold for any set of hyperplanes, on any part of R^n. *)
Lemma vc_at_most_some_hyperplanes {I} (F : I -> Z -> R) n x :
  (forall i, exists w b, is_hyperplane n x (F i) w b) ->
  vc_at_most F (INR n + 1).
Proof.
  intros planes. destruct (coordinates_span x n) as (basis & <- & spans).
  rewrite <- S_INR. apply (vc_at_most_span F ((fun _ => 1) :: basis)%list).
  intros i. destruct (planes i) as (w & b & scores).
  eexists. split; [| exact scores]. exists b. generalize (spans w).
  apply in_span_ext. intros z. ring.
Qed.

Lemma vc_at_most_some_homogeneous {I} (F : I -> Z -> R) n x :
  (forall i, exists w, is_hyperplane n x (F i) w 0) -> vc_at_most F (INR n).
Proof.
  intros planes. destruct (coordinates_span x n) as (basis & <- & spans).
  apply vc_at_most_span. intros i. destruct (planes i) as (w & scores).
  eexists. split; [| exact scores]. generalize (spans w).
  apply in_span_ext. intros z. ring.
Qed.
End UpperBound.

(** ** Lower bound *)

Lemma dot_basis_vector n w v k :
  (k < n)%nat -> (forall j, (j < n)%nat -> v j = indicator (j = k)) ->
  dot n w v = w k.
Proof.
  intros within basis. unfold dot.
  rewrite (sum_below_truncate (S k)); [| easy |].
  - cbn. rewrite basis, indicator_true, sum_below_zero; [ring | | easy ..].
    intros j less. rewrite basis, indicator_false by lia. ring.
  - intros j larger. rewrite basis, indicator_false by lia. ring.
Qed.

(** The labels serve as the weights, and a small bias does not disturb them. *)
Lemma basis_vectors_realised {Z} (x : Z -> nat -> R) n k :
  fills_space n x -> (k <= n)%nat ->
  exists s : sample Z k, forall sigma h w b,
    is_hyperplane n x h w b -> -1 < b < 1 ->
    (forall j, (j < k)%nat -> w j = sign (point_number j true sigma)) ->
    realises h s sigma.
Proof.
  intros fills. induction k as [| k IH]; intros within.
  { now exists no_points. }
  destruct IH as [s realised]; [lia |].
  destruct (fills (fun j => indicator (j = k))) as [z basis].
  exists (z ::: s). intros sigma h w b plane small labels.
  rewrite (sample_S sigma) in labels. cbn [point_number] in labels. split.
  - rewrite plane, (dot_basis_vector n w _ k), labels, Nat.eqb_refl by auto.
    apply sign_of_eq. destruct (newest sigma); cbn; lra.
  - apply (realised _ h w b plane small). intros j less.
    rewrite labels by lia. destruct (Nat.eqb_spec j k); [lia | easy].
Qed.

Section Theorems.
Context {Z I : Type} (F : I -> Z -> R).

Theorem hyperplane_vc_at_most n :
  hyperplanes F n -> 1 <= INR n -> vc_at_most F (INR n + 1).
Proof.
  intros (x & _ & planes & _) _. now apply (vc_at_most_some_hyperplanes F n x).
Qed.

Theorem hyperplane_vc n :
  hyperplanes F n -> 1 <= INR n -> vc_dimension F = INR n + 1.
Proof.
  intros all positive.
  pose proof (hyperplane_vc_at_most n all positive) as small.
  destruct all as (x & fills & _ & every).
  destruct (basis_vectors_realised x n n fills (le_n n)) as [s realised].
  destruct (fills (fun _ => 0)) as [zero at_origin].
  enough (shattered : shatters F (zero ::: s)).
  { pose proof (vc_dimension_between F _ _ small shattered) as range.
    rewrite S_INR in range. lra. }
  intros sigma.
  destruct (every (fun j => sign (point_number j true (older sigma)))
                  (sign (newest sigma) / 2)) as [i plane].
  exists i. split.
  - rewrite plane. unfold dot. rewrite sum_below_zero.
    + apply sign_of_eq. destruct (newest sigma); cbn; lra.
    + intros k less. rewrite at_origin by easy. ring.
  - apply (realised _ _ _ _ plane); [| easy].
    destruct (newest sigma); cbn; lra.
Qed.

Theorem homogeneous_vc_at_most n :
  homogeneous_hyperplanes F n -> 1 <= INR n -> vc_at_most F (INR n).
Proof.
  intros (x & _ & planes & _) _. now apply (vc_at_most_some_homogeneous F n x).
Qed.

Theorem homogeneous_vc n :
  homogeneous_hyperplanes F n -> 1 <= INR n -> vc_dimension F = INR n.
Proof.
  intros all positive.
  pose proof (homogeneous_vc_at_most n all positive) as small.
  destruct all as (x & fills & _ & every).
  destruct (basis_vectors_realised x n n fills (le_n n)) as [s realised].
  enough (shattered : shatters F s).
  { pose proof (vc_dimension_between F _ _ small shattered). lra. }
  intros sigma.
  destruct (every (fun j => sign (point_number j true sigma))) as [i plane].
  exists i. apply (realised _ _ _ _ plane); [lra | easy].
Qed.

(** ** Canonical hyperplanes *)

Lemma le_floor k x : INR k <= x -> INR k <= floor x.
Proof.
  rewrite INR_IZR_INZ. intros below. apply IZR_le, Z.lt_succ_r, lt_IZR.
  rewrite succ_IZR. pose proof (base_Int_part x). lra.
Qed.

Lemma signed_total_of_margin (h g : Z -> R) {m} (s : sample Z m) sigma :
  (forall z, 1 <= Rabs (g z) /\ h z = sign_of (g z)) -> realises h s sigma ->
  INR m <= signed_total g s sigma.
Proof.
  intros margin. induction s as [| k z s IH]; [cbn; lra |].
  rewrite S_INR. cbn [realises signed_total]. destruct (margin z) as [wide ->].
  intros [label%sign_of_eq rest%IH].
  destruct (newest sigma); cbn [sign]; split_Rabs; lra.
Qed.

Theorem canonical_vc_at_most r Lambda :
  inhabited I -> canonical_hyperplanes F r Lambda -> 0 <= r -> 0 <= Lambda ->
  vc_at_most F (floor (r ^ 2 * Lambda ^ 2)).
Proof.
  intros nonempty (G & linear & margin) ? ? m s shattered. apply le_floor.
  destruct (Nat.eq_dec m 0) as [-> | positive]; [cbn [INR]; nra |].
  assert (size : 1 <= INR m) by (apply (le_INR 1); lia).
  pose proof (linear_class_bounded _ _ _ linear) as bounded_G.
  assert (complex : 1 <= emp_rad G s).
  { apply le_div_iff, le_expect; [lra | boundedness |]. intros sigma.
    destruct (shattered sigma) as [i fits].
    rewrite <- (le_sup _ i), Rmult_1_l by boundedness.
    apply (signed_total_of_margin (F i)); auto. }
  rewrite (linear_rademacher G r Lambda) in complex by easy.
  apply le_div_iff in complex; [| apply sqrt_lt_R0; lra].
  generalize (sqrt_pos (INR m)) (sqrt_sqrt _ (pos_INR m)). nra.
Qed.

Theorem canonical_vc r Lambda :
  inhabited I -> canonical_hyperplanes F r Lambda -> 0 <= r -> 0 <= Lambda ->
  vc_dimension F <= floor (r ^ 2 * Lambda ^ 2).
Proof. intros. now apply vc_dimension_range, canonical_vc_at_most. Qed.

(** ** What the hypotheses imply *)

Lemma hyperplanes_inhabited n : hyperplanes F n -> inhabited I.
Proof. intros (x & _ & _ & every). now destruct (every (fun _ => 0) 0). Qed.

Lemma homogeneous_hyperplanes_inhabited n :
  homogeneous_hyperplanes F n -> inhabited I.
Proof. intros (x & _ & _ & every). now destruct (every (fun _ => 0)). Qed.

Lemma hyperplanes_binary n : hyperplanes F n -> binary_class F.
Proof.
  intros (x & _ & planes & _) i z. destruct (planes i) as (w & b & ->).
  apply sign_of_values.
Qed.

Lemma homogeneous_hyperplanes_binary n :
  homogeneous_hyperplanes F n -> binary_class F.
Proof.
  intros (x & _ & planes & _) i z. destruct (planes i) as (w & ->).
  apply sign_of_values.
Qed.

Lemma canonical_hyperplanes_binary r Lambda :
  canonical_hyperplanes F r Lambda -> binary_class F.
Proof.
  intros (G & _ & margin) i z. destruct (margin i z) as [_ ->].
  apply sign_of_values.
Qed.
End Theorems.
