(** * The words of DefinitionsClasses.v give the known values

    Two points on a line pin the conventions of covers and packings: closed
    balls, where the centres may be, and strict distances. The two constants +-1
    meet each hypothesis on a class, and small networks each on a network. *)

From Symbounds Require Export KnownValues KnownValuesTails Dudley TwoLayer.
From Symbounds Require Export Norms Erm.

(** ** The points -1 and 1 *)

Section Line.
Let gap x y := Rabs (x - y).

Example line_pseudometric : pseudometric gap.
Proof. split; intros; unfold gap; split_Rabs; lra. Qed.

Example one_ball : fewest_balls gap sign 1 = 1.
Proof.
  assert (cover : covered gap sign 1 1).
  { exists (0 :: nil). split; [cbn; lra |]. intros b. exists 0.
    split; [now left | destruct b; unfold gap; cbn; split_Rabs; lra]. }
  apply Rle_antisym; [now apply fewest_balls_le |].
  apply fewest_balls_cover in cover.
  exact (one_le_covered _ _ _ _ (inhabits true) cover).
Qed.

Example two_apart N : packings_at_most gap sign 1 N -> 2 <= N.
Proof.
  intros few. rewrite <- (few (true :: false :: nil)); [cbn; lra |].
  repeat split; try easy. intros b [<- | []]. unfold gap. cbn. split_Rabs; lra.
Qed.

Example none_further : packings_at_most gap sign 2 1.
Proof.
  intros [| a [| b l]] apart; try (cbn; lra).
  generalize (proj1 apart b (in_eq _ _)). unfold gap.
  destruct a, b; cbn [sign]; split_Rabs; lra.
Qed.

Let d a b := gap (sign a) (sign b).

(** The point 0 is not in the set, so it is no centre. *)
Example two_balls : coverable d 1 /\ covering_number d 1 = 2.
Proof.
  assert (cover : covered d (fun b => b) 1 2).
  { exists (true :: false :: nil). split; [cbn; lra |]. intros b. exists b.
    split; [destruct b; cbn; auto | unfold d, gap; split_Rabs; lra]. }
  pose proof (coverable_of_covered _ _ _ cover) as finite. split; [easy |].
  apply Rle_antisym; [now apply covering_number_le |].
  destruct (covering_number_cover _ _ finite) as (l & few & covers).
  apply two_booleans. exists l. split; [easy |]. intros b.
  destruct (covers b) as (c & ? & near). unfold d, gap in near.
  destruct b, c; cbn in near; try easy; split_Rabs; lra.
Qed.

Example closed_ball : covering_number d 2 = 1.
Proof.
  assert (cover : covered d (fun b => b) 2 1).
  { exists (true :: nil). split; [cbn; lra |]. intros b. exists true.
    split; [now left | destruct b; unfold d, gap; cbn; split_Rabs; lra]. }
  apply Rle_antisym; [now apply covering_number_le |].
  apply coverable_of_covered, covering_number_cover in cover.
  exact (one_le_covered _ _ _ _ (inhabits true) cover).
Qed.

Example line_ball r : ball_subset d 1 r <-> 1 <= r.
Proof.
  split.
  - intros (size & p & normed & [c near] & same).
    generalize (proj2 (norm_pseudometric 1 size normed) (p true) (p false) c)
               (near true) (near false).
    rewrite <- same. unfold d, gap. cbn [sign]. split_Rabs; lra.
  - exists (l1_norm 1), (fun b _ => sign b).
    repeat split; [apply l1_is_norm | exists (fun _ => 0) |].
    + intros [|]; cbn; split_Rabs; lra.
    + intros a b. symmetry. apply Rplus_0_r.
Qed.

Example line_lipschitz K :
  lipschitz_in (fun b (_ : unit) => 3 * sign b) d K <-> 3 <= K.
Proof.
  unfold lipschitz_in, d, gap. split.
  - intros slope. generalize (slope true false tt). cbn. split_Rabs; nra.
  - intros ? [|] [|] _; cbn; split_Rabs; nra.
Qed.
End Line.

Example norms_of_3_4 :
  let w k := 3 + INR k in l1_norm 2 w = 7 /\ l2_norm 2 w = 5.
Proof.
  split; [cbn; split_Rabs; lra |]. unfold l2_norm.
  rewrite <- (sqrt_square 5) by lra. f_equal. cbn. lra.
Qed.

Example area_of_rectangle c a b J : 0 <= c -> a <= b ->
  area_at_most (fun _ => c) a b J <-> (b - a) * c <= J.
Proof.
  intros nonneg ordered. split; intros area.
  - rewrite <- (area (fun k => if k then b else a) 1%nat); try (cbn; lra).
    intros [| k]; lra.
  - intros u n ? ? ?.
    rewrite (area_of_primitive (fun _ => c) (fun u => u * c) a b ordered
               ltac:(intros; nra) u n) by easy. lra.
Qed.

(** ** The constants -1 and 1 *)

Section Constants.
Context {Z : Type} {m : nat} (s : sample Z m).
Hypothesis size : 1 <= INR m.
Let F b (_ : Z) := sign b.

Example distance_of_constants a b :
  sample_distance s (fun _ => a) (fun _ => b) = Rabs (a - b).
Proof.
  unfold sample_distance. rewrite mean_const, <- pow2_abs by easy.
  apply sqrt_pow2, Rabs_pos.
Qed.

Let near_zero b : sample_distance s (F b) (fun _ => 0) <= 1.
Proof.
  unfold F. rewrite distance_of_constants. destruct b; cbn; split_Rabs; lra.
Qed.

Example constants_in_ball : in_ball (sample_distance s) F 1.
Proof. now exists (fun _ => 0). Qed.

Example constants_covered u : 0 <= u -> covered_by_small F s u 2 1.
Proof.
  exists (F true :: F false :: nil). repeat split; [cbn; lra | |].
  - intros b. exists (F b). split; [destruct b; cbn; auto |].
    unfold F. rewrite distance_of_constants. split_Rabs; lra.
  - now intros g [<- | [<- | []]].
Qed.

Let two_suffice u : 0 <= u -> covered (sample_distance s) F u 2.
Proof. intros (l & ? & ? & _)%constants_covered. now exists l. Qed.

Example constants_uniformly_covered : uniformly_covered F 0 2.
Proof.
  exists (true :: false :: nil). split; [cbn; lra |]. intros b. exists b.
  split; [destruct b; cbn; auto | intros; split_Rabs; lra].
Qed.

Example constants_entropy :
  entropy_integral_at_most F s 0 (1 / 2) (sqrt (ln 2) / 2).
Proof.
  exists (fun _ => 2). split; [intros; apply two_suffice; lra |].
  apply area_of_rectangle; [apply sqrt_pos | lra ..].
Qed.

Example constants_entropy_bound b : entropy_at_most F s 0 b (fun _ => ln 2).
Proof. intros u ?. rewrite exp_ln by lra. apply two_suffice. lra. Qed.

Example constants_inverse_square : inverse_square_entropy F s 1.
Proof.
  intros u positive. pose proof (exp_ineq1_le (1 ^ 2 / u ^ 2)).
  destruct (Rle_dec u 1).
  - apply (covered_mono _ _ u u 2); [apply two_suffice | |]; try lra.
    enough (1 <= 1 ^ 2 / u ^ 2) by lra. apply le_div_iff; nra.
  - exists ((fun _ => 0) :: nil). split.
    + change (INR _) with 1. pose proof (div_nonneg (1 ^ 2) (u ^ 2)). nra.
    + intros b. exists (fun _ => 0). split; [now left | rewrite near_zero; lra].
Qed.

Example constants_lipschitz : lipschitz_class F 1 1 1.
Proof.
  assert (absolute : forall w, l2_norm 1 w = Rabs (w O)).
  { intros w. rewrite <- sqrt_Rsqr_abs. apply (f_equal sqrt), Rplus_0_r. }
  exists (fun b _ => sign b). split.
  - intros b. rewrite absolute. destruct b; cbn; split_Rabs; lra.
  - intros z a b. unfold norm_distance, F. rewrite absolute. lra.
Qed.

Example constants_as_vectors n : coordinates_bounded (fun b z _ => F b z) n.
Proof. intros k _ z. unfold F. boundedness. Qed.

Example relu_image : centred_lipschitz_image (fun b z => relu (F b z)) F 1.
Proof.
  exists (fun _ => relu).
  repeat split; [apply relu_lipschitz | apply Rmax_left].
  lra.
Qed.

Example constant_classes (D : law Z) n : finitely_supported D ->
  classes_in_range (fun _ : nat => F) (-1) 1 /\
  classes_swappable (fun _ : nat => F) D n.
Proof.
  split; intros k; [intros [|] z; cbn; lra |].
  apply finite_support_swappable; [easy | unfold F; boundedness].
Qed.

Example constants_minimised : minimises_mean F false s.
Proof. intros b. apply mean_mono. destruct b; cbn; intros; lra. Qed.
End Constants.

(** One function has complexity 0 without the absolute value. *)
Example abs_rad_of_one : abs_rad (fun _ _ : unit => 1) (tt ::: no_points) = 1.
Proof.
  unfold abs_rad. cbn. rewrite !sup_const by exact (inhabits tt).
  split_Rabs; lra.
Qed.

(** With one sign for both coordinates this would be 2. *)
Example vector_rad_of_diagonal :
  vector_rad (fun b (_ : unit) _ => sign b) 2 (tt ::: no_points) = 1.
Proof.
  unfold vector_rad. cbn. rewrite !sup_of_two. cbn. unfold Rmax.
  repeat destruct Rle_dec; lra.
Qed.

(** ** Networks on the line *)

Section Networks.
Context {Z : Type} (x : Z -> R).
Hypothesis short : forall z, Rabs (x z) <= 1.

Example absolute_value_network :
  two_layer_class (fun (_ : unit) z => Rabs (x z)) 1 2.
Proof.
  exists real_line, x. split; [intros; now rewrite norm_real_line |]. intros _.
  exists 2%nat, (fun _ => 1), (fun j : nat => if j then 1 else -1). split.
  - cbn [sum_below]. rewrite !norm_real_line. split_Rabs; lra.
  - intros z. cbn. unfold relu, Rmax. do 2 destruct Rle_dec; split_Rabs; lra.
Qed.

Let F (_ : unit) z := 3 * relu (2 * x z).

Example l1_product : l1_network_class F 1 6 2 1.
Proof.
  exists (fun z _ => x z), relu, (fun k : nat => if k then 2 else 3).
  repeat split; [easy | apply relu_lipschitz | apply Rmax_left; lra
                 | intros [|]; lra | cbn; lra |].
  exists 1%nat, (fun _ => 3), (fun _ z => 2 * x z).
  repeat split; [cbn; split_Rabs; lra | | intros; unfold F; cbn; lra].
  exists (fun _ => 2). split; intros; cbn; [split_Rabs |]; lra.
Qed.

Example frobenius_product : frobenius_network_class F 1 6 2.
Proof.
  assert (single : forall c, 0 <= c -> l2_norm 1 (fun _ => c) = c).
  { intros c ?. unfold l2_norm. cbn. now rewrite Rplus_0_r, sqrt_square. }
  exists real_line, x, relu. repeat split;
    [intros; now rewrite norm_real_line | apply relu_lipschitz
     | apply relu_homogeneous |].
  exists 6. split; [lra |].
  exists 1%nat, (fun _ z => 2 * x z), 2, (fun _ _ => 3).
  repeat split;
    [| rewrite (single 3), single; lra | intros; unfold F; cbn; lra].
  exists (fun _ => 2). split; [| easy].
  rewrite norm_real_line, Rabs_pos_eq, single; lra.
Qed.
End Networks.

(** ** Classes and classifiers *)

(** The scores are 0, 1 and 2, and the middle class is right. *)
Example margin_of_three {Z} (z : Z) :
  class_margin 3 (fun _ => 1%nat) (fun _ => INR) z = -1.
Proof.
  unfold class_margin. set (f (c : {c | _}) := INR (proj1_sig c)).
  assert (last : (2 < 3 /\ 2 <> 1)%nat) by lia.
  destruct (sup_between f 2 (exist _ 2%nat last)) as [low high].
  - intros [c ?]. apply (le_INR c 2). lia.
  - change (f _) with (1 + 1) in low. cbn [INR]. lra.
Qed.

Example losses_of_three :
  multiclass_risk 3 (fun _ => 1%nat) coin (fun _ => INR) = 1 /\
  multiclass_margin_loss 3 (fun _ => 1%nat) 1 (fun _ => INR)
    (true ::: no_points) = 1.
Proof.
  unfold multiclass_risk, multiclass_margin_loss, Pr, mean.
  cbn [total expect coin].
  rewrite !margin_of_three, indicator_true, ramp_nonpositive; cbn; lra.
Qed.

Example coin_multiclass_swappable {I} k y (F : I -> bool -> nat -> R) m :
  multiclass_swappable k y coin F m.
Proof. apply finite_support_margin_swappable, coin_finitely_supported. Qed.

Example own_scores {Z I} k (F : I -> Z -> nat -> R) :
  scores_in k F (class_scores k F).
Proof. intros i c inside. now exists (i, exist _ c inside). Qed.

(** Only the classes below [k] count. *)
Example scores_of_two k :
  scores_in k (fun _ _ : unit => INR) (fun b _ => INR (Nat.b2n b))
  <-> (k <= 2)%nat.
Proof.
  split.
  - intros scores. apply Nat.nlt_ge. intros [b same]%(scores tt).
    specialize (same tt). destruct b; cbn in same; lra.
  - intros ? _ [| [| c]] ?; [now exists false | now exists true | lia].
Qed.

(** "Always +1" is right on heads and wrong on tails. *)
Example always_heads : let F (_ : unit) (_ : bool) := 1 in
  largest_risk_gap coin sign F (true ::: no_points) = 1 / 2 /\
  overfits sign F 1 (true ::: no_points) (false ::: no_points).
Proof.
  split; [unfold largest_risk_gap; rewrite sup_const by exact (inhabits tt)
         | exists tt];
    unfold risk, emp_risk, errors, mean, error, indicator; cbn;
    do 2 destruct decide; lra.
Qed.

(** ** The loss [w sign z], regularised by [w^2] *)

Section Ridge.
Let F (w : R) z := w * sign z.
Let weight (w : R) : real_line := w.
Let A (s : sample bool 1) := - sign (newest s) / 2.

Example ridge :
  convex_losses F weight /\ lipschitz_losses F weight 1 1 /\
  regularized_minimiser F weight A 1.
Proof.
  repeat split.
  - intros u v t _. exists ((1 - t) * u + t * v).
    split; intros; unfold F, weight; cbn; lra.
  - intros u v z. rewrite distance_on_line. unfold F, weight.
    destruct z; cbn; split_Rabs; lra.
  - intros s w. rewrite !norm_square, (sample_S s), (sample_0 (older s)).
    pose proof (pow2_ge_0 (w + sign (newest s) / 2)).
    unfold mean, F, A, weight. cbn. lra.
Qed.

Example ridge_learner : regularized_learner F A 1 1 1.
Proof. exists real_line, weight. exact ridge. Qed.

(** So [regularized_stability] is an equality here. *)
Example ridge_stability : stability_constant F A = 1.
Proof.
  unfold stability_constant. set (f (d : {d : R | _}) := proj1_sig d).
  unshelve epose proof (sup_between f 1 (exist _ 1 _) _) as between.
  - exists O, false, (true ::: no_points), true. split; [lia |].
    unfold F, A. cbn. split_Rabs; lra.
  - intros [d (k & x & s & z & ? & same)]. cbn. rewrite same. unfold F, A.
    destruct z, (newest s), (newest (replace_point k x s)); cbn; split_Rabs;
      lra.
  - cbn in between. lra.
Qed.
End Ridge.
