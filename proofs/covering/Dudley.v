(** * Rademacher complexity from covers, and Dudley's bound

    A class within [u] of another has at most [u] more complexity, and Massart's
    lemma prices a finite one. That is the bound at one scale.

    For Dudley's, approximate the class at radius [u] by a class of known
    complexity. Give each centre of a finer cover one parent in that
    approximation. There are as many links as centres, so Massart's lemma prices
    the step. Halving the radius again and again gives a lower sum of the
    entropy integral. *)

From Symbounds Require Export Covers Areas Massart ClassAlgebra.

Section Distances.
Context {Z : Type}.

(** [sample_distance s f g <= u], without the root. *)
Definition within {m} (s : sample Z m) u (f g : Z -> R) :=
  total (fun z => (f z - g z) ^ 2) s <= INR m * u ^ 2.

Lemma within_iff {m} (s : sample Z m) u f g : 1 <= INR m -> 0 <= u ->
  sample_distance s f g <= u <-> within s u f g.
Proof.
  intros size nonneg. unfold within, sample_distance, mean.
  rewrite (Rmult_comm (INR m)), <- (div_le_iff _ (u ^ 2)) by lra.
  split; [intros near | now apply sqrt_le].
  apply sqrt_le_0; [| nra | now rewrite sqrt_pow2].
  apply div_nonneg; [auto using total_nonneg, pow2_ge_0 | lra].
Qed.

Lemma within_triangle {m} (s : sample Z m) u v f g h : 0 < u -> 0 < v ->
  within s u f g -> within s v f h -> within s (u + v) g h.
Proof.
  unfold within. intros positive positive' near near'.
  apply Rmult_le_reg_l with (u * v); [nra |]. rewrite <- total_scale.
  transitivity (total (fun z => v * (u + v) * (f z - g z) ^ 2
                                + u * (u + v) * (f z - h z) ^ 2) s).
  - apply total_mono. intros z _.
    pose proof (pow2_ge_0 (v * (f z - g z) + u * (f z - h z))). lra.
  - rewrite total_add, !total_scale.
    apply (Rmult_le_compat_l (v * (u + v))) in near; [| nra].
    apply (Rmult_le_compat_l (u * (u + v))) in near'; [lra | nra].
Qed.

Lemma signed_total_within {m} (s : sample Z m) u f g sigma :
  0 < u -> within s u f g ->
  signed_total f s sigma <= signed_total g s sigma + INR m * u.
Proof.
  unfold within. intros positive near.
  enough (2 * u * (signed_total f s sigma - signed_total g s sigma)
          <= total (fun z => (f z - g z) ^ 2) s + INR m * u ^ 2) by nra.
  clear near. induction s as [| k z s' IH]; [cbn; lra |].
  rewrite S_INR. cbn [signed_total total]. specialize (IH (older sigma)).
  generalize (pow2_ge_0 (f z - g z - u)) (pow2_ge_0 (f z - g z + u)).
  destruct (newest sigma); cbn [sign]; lra.
Qed.
End Distances.

(** Choice from a list needs no axiom. *)
Lemma choose_partners {A B} (P : A -> B -> Prop) (l : list A) :
  exists pairs, (length pairs <= length l)%nat /\
    (forall p, In p pairs -> P (fst p) (snd p)) /\
    forall a b, In a l -> P a b -> exists b', In (a, b') pairs.
Proof.
  induction l as [| a l (pairs & few & sound & complete)].
  { exists nil. now cbn. }
  destruct (classic (exists b, P a b)) as [[b partner] | none].
  - exists ((a, b) :: pairs). cbn. repeat split; [lia | |].
    + intros p [<- | listed]; auto.
    + intros a' b' [<- | listed] related; [eauto |].
      destruct (complete a' b'); eauto.
  - exists pairs. cbn. repeat split; [lia | easy |].
    intros a' b' [<- | listed] related; [destruct none |]; eauto.
Qed.

Lemma bounded_on_list {A} (f : A -> R) l :
  bounded (fun a : {a | In a l} => f (proj1_sig a)).
Proof.
  exists (list_total (fun a => Rabs (f a)) l). intros [a listed].
  apply Rabs_le_iff, (le_list_total (fun a => Rabs (f a)));
    auto using Rabs_pos.
Qed.

(** The members of [l], each with its proof of membership. *)
Lemma list_of_members {A} (l : list A) :
  exists members : list {a | In a l}, length members = length l /\
    forall a, In a l -> exists b, In b members /\ proj1_sig b = a.
Proof.
  enough (forall part, incl part l -> exists members : list {a | In a l},
    length members = length part /\
    forall a, In a part -> exists b, In b members /\ proj1_sig b = a)
    by auto using incl_refl.
  induction part as [| a part IH]; [now exists nil |].
  intros [listed (members & count & all)%IH]%incl_cons_inv.
  exists (exist _ a listed :: members). cbn. split; [lia |].
  intros a' [<- | (b & ? & ?)%all]; eauto.
Qed.

(** Massart's lemma for a list of functions [G a]. *)
Lemma massart_list {Z A} (G : A -> Z -> R) l {m} (s : sample Z m) N r :
  inhabited {a | In a l} -> INR (length l) <= N -> 1 <= INR m -> 0 <= r ->
  (forall a, In a l -> total (fun z => G a z ^ 2) s <= INR m * r ^ 2) ->
  emp_rad (fun a : {a | In a l} => G (proj1_sig a)) s
  <= r * sqrt (2 * ln N) / sqrt (INR m).
Proof.
  intros some few size nonneg short.
  assert (root : 0 < sqrt (INR m)) by (apply sqrt_lt_R0; lra).
  rewrite (massart _ m s N (sqrt (INR m) * r)); try (easy || nra).
  - rewrite <- (sqrt_sqrt (INR m)) at 2 by lra. right. field. lra.
  - destruct (list_of_members l) as (members & count & all).
    exists members. split; [now rewrite count |].
    intros [a listed]. destruct (all a listed) as (b & ? & same).
    exists b. now rewrite same.
  - intros [a listed]. apply sqrt_le; [nra |].
    rewrite Rpow_mult_distr, pow2_sqrt by lra. now apply short.
  - destruct some as [[a listed]], l; [easy |].
    cbn [length] in few. rewrite S_INR in few.
    pose proof (pos_INR (length l)). lra.
Qed.

(** ** Chaining *)

Section Chaining.
Context {Z I : Type} (F : I -> Z -> R) {m : nat} (s : sample Z m).
Hypotheses (nonempty : inhabited I) (size : 1 <= INR m).

(** [F] lies within [u] of a class of complexity at most [c]. *)
Definition approximable u c :=
  exists (J : Type) (G : J -> Z -> R),
    pointwise_bounded G /\ emp_rad G s <= c /\
    forall i, exists j, within s u (F i) (G j).

Lemma approximable_by_one r f :
  (forall i, within s r (F i) f) -> approximable r 0.
Proof.
  intros near. exists unit, (fun _ => f).
  split; [boundedness | split; [| now exists tt]].
  unfold emp_rad.
  rewrite (expect_ext _ _ (fun sigma => signed_total f s sigma)).
  - rewrite expect_signed_total. lra.
  - intros sigma. apply sup_const. now constructor.
Qed.

Lemma emp_rad_approximable u c :
  0 < u -> approximable u c -> emp_rad F s <= c + u.
Proof.
  intros positive (J & G & bounded_G & small & near).
  enough (emp_rad F s <= emp_rad G s + u) by lra.
  unfold emp_rad. apply div_le_iff; [lra |].
  transitivity (signs m (fun sigma =>
                  1 * sup (fun j => signed_total (G j) s sigma) + INR m * u)).
  - apply expect_mono; try boundedness. intros sigma.
    apply sup_le; [easy |]. intros i. destruct (near i) as [j close].
    rewrite (signed_total_within s u _ _ sigma positive close).
    enough (signed_total (G j) s sigma
            <= sup (fun j => signed_total (G j) s sigma)) by lra.
    apply (le_sup (fun j => signed_total (G j) s sigma)). boundedness.
  - rewrite expect_affine by boundedness. right. field. lra.
Qed.

Lemma chaining_step u v c N : 0 < u -> 0 < v ->
  approximable u c -> covered (sample_distance s) F v N ->
  approximable v (c + (v + u) * sqrt (2 * ln N) / sqrt (INR m)).
Proof.
  intros positive positive' (J & G & bounded_G & small & near).
  intros (l & few & covers).
  destruct (choose_partners (fun g j => within s (v + u) g (G j)) l)
    as (pairs & fewer%le_INR & short & complete).
  set (K := {p | In p pairs}).
  set (child (k : K) := fst (proj1_sig k)).
  set (link (k : K) z := child k z - G (snd (proj1_sig k)) z).
  assert (close : forall i, exists k, within s v (F i) (child k)).
  { intros i. destruct (covers i) as (g & listed & close), (near i) as [j ?].
    rewrite within_iff in close by lra.
    destruct (complete g j listed) as [j' chosen];
      [eauto using within_triangle |].
    now exists (exist _ (g, j') chosen). }
  assert (some : inhabited K).
  { destruct nonempty as [i], (close i) as [k _]. now constructor. }
  assert (bounded_link : pointwise_bounded link).
  { intros z. apply (bounded_on_list (fun p => fst p z - G (snd p) z)). }
  assert (sums : sums_of child G link).
  { intros k. exists (snd (proj1_sig k)), k. intros z. unfold link. ring. }
  exists K, child.
  split; [now apply (sums_pointwise_bounded _ G link) | split; [| easy]].
  rewrite (sum_of_classes child G link m s) by easy.
  apply Rplus_le_compat; [easy |].
  apply (massart_list (fun p z => fst p z - G (snd p) z)); routine.
Qed.

Section Scales.
Context (N : R -> R) (f : Z -> R) (r a : R).
Hypotheses (radius : forall i, within s r (F i) f) (positive : 0 < r).
Hypothesis covers :
  forall u, a < u <= r / 2 -> covered (sample_distance s) F u (N u).

Let scale k := r / 2 ^ k.

Let scale_positive k : 0 < scale k.
Proof. apply Rdiv_lt_0_compat, pow_lt; lra. Qed.

Let scale_S k : scale (S k) = scale k / 2.
Proof. unfold scale. cbn. field. apply pow_nonzero. lra. Qed.

Let scale_le k : scale k <= r.
Proof.
  induction k; [unfold scale; cbn; lra |]. rewrite scale_S. lra.
Qed.

Let lower_sum n := sum_below n (fun k =>
  (scale (S k) - scale (S (S k))) * sqrt (ln (N (scale (S k))))).

Lemma approximable_dyadic n : a <= scale (S n) ->
  approximable (scale n) (6 * sqrt 2 / sqrt (INR m) * lower_sum n).
Proof.
  induction n as [| n IH]; intros inside.
  { cbn. rewrite Rmult_0_r. apply (approximable_by_one _ f).
    now replace (scale 0) with r by (unfold scale; cbn; lra). }
  generalize (scale_positive n) (scale_S n) (scale_S (S n)) (scale_le n).
  intros.
  assert (0 < sqrt (INR m)) by (apply sqrt_lt_R0; lra).
  replace (_ * lower_sum (S n))
    with (6 * sqrt 2 / sqrt (INR m) * lower_sum n
          + (scale (S n) + scale n) * sqrt (2 * ln (N (scale (S n))))
            / sqrt (INR m)).
  - apply chaining_step; [easy | easy | apply IH | apply covers]; lra.
  - unfold lower_sum. cbn [sum_below].
    rewrite sqrt_mult_alt, (scale_S (S n)), (scale_S n) by lra. field. lra.
Qed.

Lemma last_scale eta : a <= r / 2 -> 0 <= a -> 0 < eta ->
  exists n, a <= scale (S n) /\ scale n <= 4 * a + eta.
Proof.
  intros small nonneg slack. apply NNPP. intros never.
  assert (always : forall n, a <= scale (S n) /\ eta < scale n).
  { induction n as [| n [IH _]].
    - assert (a <= scale 1) by (unfold scale; cbn; lra). split; [easy |].
      apply Rnot_le_lt. intros ?. apply never. exists O. lra.
    - assert (4 * a + eta < scale n).
      { apply Rnot_le_lt. intros ?. apply never. now exists n. }
      assert (a <= scale (S (S n))) by (rewrite !scale_S; lra). split; [easy |].
      apply Rnot_le_lt. intros ?. apply never. exists (S n). lra. }
  destruct (INR_unbounded (r / eta)) as [n large%div_lt_iff]; [| easy].
  destruct (always n) as [_ big%lt_div_iff]; [| apply pow_lt; lra].
  pose proof (poly n 1 Rlt_0_1). replace (1 + 1) with 2 in * by ring. nra.
Qed.

Lemma emp_rad_le_area J : 0 <= a <= r / 2 ->
  area_at_most (fun u => sqrt (ln (N u))) a (r / 2) J ->
  emp_rad F s <= 4 * a + 6 * sqrt 2 / sqrt (INR m) * J.
Proof.
  intros [nonneg small] area. apply le_of_slack. intros eta slack.
  destruct (last_scale eta) as (n & inside & last); try easy.
  rewrite (emp_rad_approximable _ _ (scale_positive n)
             (approximable_dyadic n inside)).
  assert (lower_sum n <= J).
  { apply (area (fun k => scale (S k))); [unfold scale; cbn; lra | easy |].
    intros k. rewrite (scale_S (S k)). pose proof (scale_positive (S k)). lra. }
  assert (0 <= 6 * sqrt 2 / sqrt (INR m)); [| nra].
  pose proof (sqrt_pos 2). apply div_nonneg, sqrt_lt_R0; lra.
Qed.
End Scales.
End Chaining.

(** ** The bounds *)

Theorem covering_rademacher {Z I} (F : I -> Z -> R) m (s : sample Z m) N u r :
  inhabited I -> covered_by_small F s u N r ->
  1 <= INR m -> 1 <= N -> 0 <= u -> 0 <= r ->
  emp_rad F s <= u + r * sqrt (2 * ln N / INR m).
Proof.
  intros nonempty (l & few & covers & small) size _ ? ?.
  apply le_of_slack. intros eta slack. rewrite sqrt_div_alt by lra.
  rewrite (emp_rad_approximable F s nonempty size (u + eta)
             (r * sqrt (2 * ln N) / sqrt (INR m))); [lra | lra |].
  exists {g | In g l}, (fun g => proj1_sig g). repeat split.
  - intros z. apply (bounded_on_list (fun g => g z)).
  - apply (massart_list (fun g => g)); try easy.
    + destruct nonempty as [i], (covers i) as (g & listed & _).
      constructor. now exists g.
    + intros g short%small. rewrite within_iff in short by easy.
      etransitivity; [| exact short]. apply total_mono. intros. lra.
  - intros i. destruct (covers i) as (g & listed & near).
    exists (exist _ g listed). apply within_iff; cbn; lra.
Qed.

(** For values in [-r, r] any cover will do, once its centres are clipped. *)
Lemma clipped_cover {Z I} (F : I -> Z -> R) {m} (s : sample Z m) N u r :
  class_in_range F (- r) r -> covered (sample_distance s) F u N ->
  1 <= INR m -> 0 <= r -> covered_by_small F s u N r.
Proof.
  intros range (l & few & covers) size nonneg.
  set (clip (g : Z -> R) z := Rmax (- r) (Rmin r (g z))).
  exists (map clip l). rewrite map_length. repeat split; [easy | |].
  - intros i. destruct (covers i) as (g & listed & near). exists (clip g).
    split; [now apply in_map |]. rewrite <- near.
    apply sqrt_le_1_alt, mean_mono. intros z. specialize (range i z).
    unfold clip, Rmax, Rmin. repeat destruct Rle_dec; nra.
  - intros c (g & <- & _)%in_map_iff. apply sqrt_le; [easy |].
    rewrite <- (mean_const (r ^ 2) s size). apply mean_mono. intros z.
    unfold clip, Rmax, Rmin. repeat destruct Rle_dec; nra.
Qed.

Theorem dudley {Z I} (F : I -> Z -> R) m (s : sample Z m) r a J :
  inhabited I -> in_ball (sample_distance s) F r ->
  entropy_integral_at_most F s a (r / 2) J ->
  1 <= INR m -> 0 < r -> 0 <= a -> a <= r / 2 -> 0 <= J ->
  emp_rad F s <= 4 * a + 6 * sqrt 2 / sqrt (INR m) * J.
Proof.
  intros nonempty [f near] (N & covers & area). intros.
  apply emp_rad_le_area with N f r; try easy.
  intros i. apply within_iff; auto with real.
Qed.

Theorem dudley_inverse_square {Z I} (F : I -> Z -> R) m (s : sample Z m) A r a :
  inhabited I -> in_ball (sample_distance s) F r ->
  inverse_square_entropy F s A -> 1 <= INR m -> 0 <= A -> 0 < a -> a <= r / 2 ->
  emp_rad F s <= 4 * a + 6 * sqrt 2 * A * ln (r / (2 * a)) / sqrt (INR m).
Proof.
  intros nonempty ball entropy size nonneg positive small.
  replace (r / (2 * a)) with (r / 2 / a) by (field; lra).
  assert (0 <= A * (ln (r / 2) - ln a))
    by (pose proof (ln_le a (r / 2) positive small); nra).
  rewrite ln_div, (dudley F m s r a (A * ln (r / 2) - A * ln a)); try routine.
  exists (fun u => exp (A ^ 2 / u ^ 2)). split; [intros; apply entropy; lra |].
  apply (area_of_primitive _ (fun u => A * ln u)); [easy |]. intros u v ? ? ?.
  replace (A ^ 2 / v ^ 2) with ((A / v) ^ 2) by (field; lra).
  rewrite ln_exp, sqrt_pow2 by (apply div_nonneg; lra).
  pose proof (ln_le u v ltac:(lra) ltac:(lra)).
  pose proof (ln_below_tangent (u / v) ltac:(apply Rdiv_lt_0_compat; lra))
    as tangent.
  rewrite ln_div in tangent by lra.
  replace ((v - u) * (A / v)) with (A * (1 - u / v)) by (field; lra). nra.
Qed.
