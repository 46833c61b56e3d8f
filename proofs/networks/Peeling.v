(** * Peeling the layers of a network inside an exponential

    The contraction lemma also holds for the mean of the exponential of the
    largest signed sum, if the map fixes 0. For one sign: a pair of numbers with
    a smaller sum and a smaller maximum has a smaller sum of exponentials.

    A unit whose weights have L1 norm [M] has a signed sum of at most [M] times
    the largest absolute one of its inputs. The absolute value costs a factor 2
    for each layer, which after the logarithm is only [ln 2]. *)

From Symbounds Require Export DefinitionsClasses UnboundedMeans L1.

Lemma exp_pair_le a b a' b' : a + b <= a' + b' -> a <= a' -> b <= a' ->
  exp a + exp b <= exp a' + exp b'.
Proof.
  intros sum first second. transitivity (exp a' + exp (a + b - a')).
  - replace (exp a) with (exp a' * exp (a - a'))
      by (rewrite <- exp_plus; f_equal; ring).
    replace (a + b - a') with (b + (a - a')) by ring. rewrite exp_plus.
    assert (exp (a - a') <= 1) by (rewrite <- exp_0; apply exp_le; lra).
    pose proof (exp_le _ _ second). nra.
  - apply Rplus_le_compat_l, exp_le. lra.
Qed.

Lemma one_sign_exp_le {I} (u f g : I -> R) :
  inhabited I -> bounded u -> bounded f ->
  (forall i j, Rabs (g i - g j) <= Rabs (f i - f j)) ->
  (forall i, Rabs (g i) <= Rabs (f i)) ->
  exp (sup (fun i => u i + g i)) + exp (sup (fun i => u i - g i))
  <= exp (sup (fun i => u i + f i)) + exp (sup (fun i => u i - f i)).
Proof.
  intros nonempty bounded_u bounded_f closer smaller.
  assert (sum : sup (fun i => u i + g i) + sup (fun i => u i - g i)
                <= sup (fun i => u i + f i) + sup (fun i => u i - f i))
    by now apply one_sign_le.
  assert (plus : forall i, u i + f i <= sup (fun i => u i + f i))
    by (intros; apply (le_sup (fun i => u i + f i)); boundedness).
  assert (minus : forall i, u i - f i <= sup (fun i => u i - f i))
    by (intros; apply (le_sup (fun i => u i - f i)); boundedness).
  destruct (Rle_dec (sup (fun i => u i - f i)) (sup (fun i => u i + f i)));
    [| rewrite (Rplus_comm (exp (sup (fun i => u i + f i))))];
    apply exp_pair_le; try lra; apply sup_le; try easy; intros i;
    generalize (plus i) (minus i) (smaller i); split_Rabs; lra.
Qed.

Section Contraction.
Context {Z I : Type}.
Implicit Types F G : I -> Z -> R.

Definition class_mgf F {m} (s : sample Z m) t :=
  signs m (fun sigma => exp (t * sup (fun i => signed_total (F i) s sigma))).

Let with_offset F u {m} (s : sample Z m) :=
  signs m (fun sigma => exp (sup (fun i => u i + signed_total (F i) s sigma))).

Let with_offset_S F u {m} z (s : sample Z m) :
  with_offset F u (z ::: s)
  = (with_offset F (fun i => u i + F i z) s
     + with_offset F (fun i => u i - F i z) s) / 2.
Proof.
  unfold with_offset. rewrite signs_S. do 2 f_equal; apply expect_ext; intros;
    f_equal; apply sup_ext; intros; cbn; ring.
Qed.

Let with_offset_le G F {m} (s : sample Z m) :
  inhabited I -> pointwise_bounded G -> pointwise_bounded F ->
  (forall z i j, Rabs (G i z - G j z) <= Rabs (F i z - F j z)) ->
  (forall z i, Rabs (G i z) <= Rabs (F i z)) ->
  forall u, bounded u -> with_offset G u s <= with_offset F u s.
Proof.
  intros nonempty bounded_G bounded_F closer smaller.
  induction s as [| k z s IH]; intros u bounded_u; [apply Rle_refl |].
  rewrite !with_offset_S. apply Rmult_le_compat_r; [lra |].
  transitivity (with_offset F (fun i => u i + G i z) s
                + with_offset F (fun i => u i - G i z) s).
  { apply Rplus_le_compat; apply IH; boundedness. }
  unfold with_offset. rewrite <- !expect_add by boundedness.
  apply expect_mono; try boundedness. intros sigma.
  set (v i := u i + signed_total (F i) s sigma).
  etransitivity; [| etransitivity].
  2: apply (one_sign_exp_le v (fun i => F i z) (fun i => G i z)); auto.
  2: unfold v; boundedness.
  all: apply Req_le; do 2 f_equal; apply sup_ext; intros; unfold v; ring.
Qed.

Lemma activated_pointwise_bounded F phi :
  inhabited I -> pointwise_bounded F -> lipschitz phi 1 ->
  pointwise_bounded (fun i z => phi (F i z)).
Proof.
  intros nonempty bounded_F slope.
  apply (closer_pointwise_bounded nonempty _ F 1 bounded_F Rle_0_1).
  intros. apply slope.
Qed.

Lemma class_mgf_contraction F phi {m} (s : sample Z m) t :
  inhabited I -> pointwise_bounded F -> lipschitz phi 1 -> phi 0 = 0 ->
  0 <= t -> class_mgf (fun i z => phi (F i z)) s t <= class_mgf F s t.
Proof.
  intros nonempty bounded_F slope zero nonneg.
  pose proof (activated_pointwise_bounded F phi nonempty bounded_F slope).
  set (G i z := phi (F i z)) in *.
  assert (inside : forall E, pointwise_bounded E ->
    class_mgf E s t = with_offset (fun i z => t * E i z) (fun _ => 0) s).
  { intros E ?. apply expect_ext. intros sigma. f_equal.
    rewrite <- (Rplus_0_r (t * _)), <- sup_affine by routine.
    apply sup_ext. intros i. rewrite signed_total_scale. ring. }
  rewrite !inside by easy. apply with_offset_le; try routine; intros z i.
  - intros j. rewrite <- !Rmult_minus_distr_l, !Rabs_mult.
    apply Rmult_le_compat_l; [apply Rabs_pos |].
    specialize (slope (F i z) (F j z)). unfold G. lra.
  - rewrite !Rabs_mult. apply Rmult_le_compat_l; [apply Rabs_pos |].
    specialize (slope (F i z) 0). rewrite zero, !Rminus_0_r in slope.
    unfold G. lra.
Qed.
End Contraction.

(** The functions that meet [P], as a class. *)
Definition all_of {Z} (P : (Z -> R) -> Prop) (h : {h | P h}) := proj1_sig h.

Section Layers.
Context {Z : Type} (first : (Z -> R) -> Prop) (phi : R -> R) (M : nat -> R).
Hypotheses (slope : lipschitz phi 1) (zero : phi 0 = 0).
Hypotheses (nonneg : forall k, 0 <= M k) (first_zero : first (fun _ => 0)).
Hypothesis bounded_first : pointwise_bounded (all_of first).

Let units d := all_of (l1_unit first phi M d).

Lemma zero_unit d : l1_unit first phi M d (fun _ => 0).
Proof.
  destruct d; [easy |]. exists O, (fun _ => 0), (fun _ _ => 0).
  repeat split; [apply nonneg | lia].
Qed.

Let some_unit d : inhabited {h | l1_unit first phi M d h} :=
  inhabits (exist _ _ (zero_unit d)).

Lemma units_pointwise_bounded d : pointwise_bounded (units d).
Proof.
  induction d as [| d IH]; [easy |]. intros z.
  destruct (activated_pointwise_bounded _ phi (some_unit d) IH slope z)
    as [B range].
  exists (M (S d) * Rabs B). intros [h (width & w & g & light & inputs & sum)].
  cbn. rewrite sum. apply Rabs_le_iff, dot_le_l1; [apply Rabs_pos | | easy].
  intros j inside. rewrite <- (Rle_abs B).
  apply Rabs_le_iff, (range (exist _ _ (inputs j inside))).
Qed.

Lemma peel d {m} (s : sample Z m) t : 0 <= t ->
  class_mgf (units (S d)) s t <= 2 * class_mgf (units d) s (t * M (S d)).
Proof.
  intros t_nonneg. set (c := t * M (S d)).
  assert (0 <= c) by now apply Rmult_le_pos.
  pose proof (units_pointwise_bounded d) as finite.
  pose proof (activated_pointwise_bounded _ phi (some_unit d) finite slope).
  set (G i z := phi (units d i z)) in *.
  transitivity (class_mgf G s c + class_mgf (fun i z => - G i z) s c).
  - unfold class_mgf. rewrite <- expect_add by boundedness.
    apply expect_mono; try boundedness. intros sigma.
    set (up := sup (fun i => signed_total (G i) s sigma)).
    set (down := sup (fun i => signed_total (fun z => - G i z) s sigma)).
    assert (top : forall i, Rabs (signed_total (G i) s sigma) <= Rmax up down).
    { intros i. apply Rmax_Rle. split_Rabs; [right | left].
      - rewrite <- signed_total_opp.
        apply (le_sup (fun i => signed_total (fun z => - G i z) s sigma)).
        boundedness.
      - apply (le_sup (fun i => signed_total (G i) s sigma)). boundedness. }
    transitivity (exp (c * Rmax up down)).
    2: { generalize (exp_pos (c * up)) (exp_pos (c * down)).
         apply Rmax_case; lra. }
    apply exp_le. unfold c. rewrite Rmult_assoc.
    apply Rmult_le_compat_l, sup_le; [easy | apply some_unit |].
    intros [h (width & w & g & light & inputs & sum)]. cbn.
    rewrite (signed_total_ext _ _ _ _ (fun z _ => sum z)), signed_total_dot.
    etransitivity; [apply Rle_abs | apply dot_le_l1; [| | easy]].
    + destruct (some_unit d) as [i]. rewrite <- (top i). apply Rabs_pos.
    + intros j inside. apply (top (exist _ _ (inputs j inside))).
  - enough (class_mgf G s c <= class_mgf (units d) s c /\
      class_mgf (fun i z => - G i z) s c <= class_mgf (units d) s c) by lra.
    split; [now apply class_mgf_contraction |].
    apply (class_mgf_contraction _ (fun u => - phi u)); try (easy || lra).
    intros u v. rewrite <- (slope u v). split_Rabs; lra.
Qed.

Lemma running_product_nonneg n : 0 <= running_product n M.
Proof. induction n; cbn; auto using Rmult_le_pos, Rle_0_1. Qed.

(** [M 0] is the size of the first layer. *)
Lemma units_emp_rad {m} (s : sample Z m) c a b d : 0 <= c -> 0 <= b ->
  (forall t, 0 <= t -> class_mgf (all_of first) s t
     <= exp (c + t * M O * a + (t * M O * b) ^ 2 / 2)) ->
  emp_rad (units d) s
  <= running_product (S d) M * (a + b * sqrt (2 * (INR d * ln 2 + c))) / INR m.
Proof.
  intros ? ? base. pose proof (running_product_nonneg (S d)).
  assert (mgf : forall n t, 0 <= t -> class_mgf (units n) s t
    <= exp (INR n * ln 2 + c + t * running_product (S n) M * a
            + (t * running_product (S n) M * b) ^ 2 / 2)).
  { induction n as [| n IH]; intros t t_nonneg.
    - etransitivity; [now apply base |]. apply exp_le. cbn. lra.
    - rewrite (peel n s t t_nonneg).
      rewrite (Rmult_le_compat_l 2 _ _ ltac:(lra)
                 (IH _ (Rmult_le_pos _ _ t_nonneg (nonneg (S n))))).
      rewrite <- (exp_ln 2) at 1 by lra. rewrite <- exp_plus, S_INR.
      apply exp_le. cbn [running_product]. lra. }
  apply div_INR_le. set (W := signs m _). set (P := running_product _ M) in *.
  enough (W - P * a <= P * b * sqrt (2 * (INR d * ln 2 + c))) by lra.
  pose proof ln_lt_2. pose proof (pos_INR d).
  apply le_of_quadratic_bound; [nra .. |]. intros t positive.
  specialize (mgf d t ltac:(lra)). unfold class_mgf in mgf.
  rewrite <- exp_expect_le, expect_scale in mgf by boundedness.
  apply exp_le_inv in mgf. fold W P in mgf. lra.
Qed.
End Layers.
