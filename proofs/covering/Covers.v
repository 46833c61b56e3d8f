(** * Covers and packings

    A packing that cannot grow is a cover, with centres in the set. Two points
    more than [2 u] apart cannot share a ball of radius [u]. So the covering
    number at [u] lies between the packing numbers at [2 u] and at [u], whether
    or not the centres must be in the set.

    A cover in the supremum norm reduces a class of losses to a finite one, at
    the price of [u] in the risk and [u] in the empirical risk. *)

From Symbounds Require Export DefinitionsClasses UnboundedMeans FiniteClass.

Section Pairwise.
Context {A : Type}.
Implicit Types (P Q : A -> A -> Prop) (l : list A).

Lemma pairwise_mono P Q l : pairwise P l ->
  (forall a b, In a l -> In b l -> P a b -> Q a b) -> pairwise Q l.
Proof. induction l; cbn; intuition auto. Qed.

Lemma pairwise_map {B} (P : B -> B -> Prop) (f : A -> B) l :
  pairwise (fun a b => P (f a) (f b)) l -> pairwise P (map f l).
Proof.
  induction l; cbn; [easy |]. intros [first rest]. split; [| auto].
  intros b (b' & <- & ?)%in_map_iff. auto.
Qed.

Lemma pairwise_app P l l' : pairwise P l -> pairwise P l' ->
  (forall a b, In a l -> In b l' -> P a b) -> pairwise P (l ++ l').
Proof.
  induction l; cbn; [easy |]. intros [first rest] other across. split; [| auto].
  intros b [? | ?]%in_app_or; auto.
Qed.

Lemma pairwise_split P (test : A -> Prop) l : pairwise P l ->
  exists yes no, length l = (length yes + length no)%nat /\
    pairwise P yes /\ pairwise P no /\
    (forall a, In a yes -> In a l /\ test a) /\
    (forall a, In a no -> In a l /\ ~ test a).
Proof.
  induction l as [| a l IH]; [now exists nil, nil |].
  intros [first (yes & no & ? & ? & ? & passes & fails)%IH].
  destruct (classic (test a)); [exists (a :: yes), no | exists yes, (a :: no)];
    cbn; (split; [lia |]); firstorder (subst; auto).
Qed.
End Pairwise.

Lemma pseudometric_symmetric {A} (d : A -> A -> R) a b :
  pseudometric d -> d a b = d b a.
Proof.
  intros [zero triangle]. generalize (triangle a b a) (triangle b a b).
  rewrite !zero. lra.
Qed.

Section Covers.
Context {A I : Type} (d : A -> A -> R) (p : I -> A).

Definition covered_inside u N :=
  exists l, INR (length l) <= N /\
    forall i, exists j, In j l /\ d (p i) (p j) <= u.

Lemma covered_of_inside u N : covered_inside u N -> covered d p u N.
Proof.
  intros (l & few & covers). exists (map p l). rewrite map_length.
  split; [easy |]. intros i. destruct (covers i) as (j & ? & ?).
  eauto using in_map.
Qed.

Lemma covered_mono u u' N N' :
  covered d p u N -> u <= u' -> N <= N' -> covered d p u' N'.
Proof.
  intros (l & few & covers) ? ?. exists l. split; [lra |]. intros i.
  destruct (covers i) as (c & ? & ?). exists c. split; [easy | lra].
Qed.

Lemma one_le_covered u N : inhabited I -> covered d p u N -> 1 <= N.
Proof.
  intros [i] ([| c l] & few & covers); [now destruct (covers i) |].
  cbn [length] in few. rewrite S_INR in few. pose proof (pos_INR (length l)).
  lra.
Qed.

(** As [covering_number], with centres anywhere. *)
Definition fewest_balls u : R :=
  inf (fun l : {l | is_cover d p u l} => INR (length (proj1_sig l))).

Lemma fewest_balls_le u N : covered d p u N -> fewest_balls u <= N.
Proof.
  intros (l & few & covers). unfold fewest_balls, inf. set (f _ := - INR _).
  enough (- INR (length l) <= sup f) by lra.
  apply (sup_between f 0 (exist _ l covers)).
  intros [l' ?]. pose proof (pos_INR (length l')).
  unfold f. cbn. lra.
Qed.

Lemma fewest_balls_cover u N :
  covered d p u N -> covered d p u (fewest_balls u).
Proof.
  intros (l & _ & covers).
  induction l as [l IH] using (induction_ltof1 _ (@length A)).
  destruct (classic (exists l', (length l' < length l)%nat /\
                                is_cover d p u l')) as [(l' & ? & ?) | least].
  { now apply (IH l'). }
  exists l. split; [| easy]. unfold fewest_balls, inf. set (f _ := - INR _).
  enough (sup f <= - INR (length l)) by lra.
  apply (sup_between f _ (exist _ l covers)). intros [l' ?].
  apply Ropp_le_contravar, le_INR, Nat.nlt_ge. eauto.
Qed.

Lemma packing_covering_at_most u N :
  pseudometric d -> packings_at_most d p u N -> 0 <= u -> covered_inside u N.
Proof.
  intros [zero _] few nonneg. apply NNPP. intros none.
  assert (grows : forall n, exists l,
    length l = n /\ pairwise (fun i j => u < d (p i) (p j)) l).
  { induction n as [| n (l & <- & apart)]; [now exists nil |].
    assert (missed : ~ forall i, exists j, In j l /\ d (p i) (p j) <= u)
      by (intros ?; apply none; exists l; auto).
    apply not_all_ex_not in missed as [i far]. exists (i :: l).
    repeat split; [| easy]. intros j ?. apply Rnot_le_lt. eauto. }
  destruct (INR_unbounded N) as [n many], (grows n) as (l & <- & ?%few). lra.
Qed.

Lemma covering_packing u N :
  pseudometric d -> covered d p u N -> packings_at_most d p (2 * u) N.
Proof.
  intros [_ triangle] (centres & few & covers) l apart.
  rewrite <- few. apply le_INR.
  assert (near : forall i, In i l -> exists c, In c centres /\ d (p i) c <= u)
    by auto.
  clear few covers. revert l apart near.
  induction centres as [| c centres IH]; intros l apart near.
  { destruct l as [| i l]; [easy |]. now destruct (near i (in_eq _ _)). }
  destruct (pairwise_split _ (fun i => d (p i) c <= u) l apart)
    as (yes & no & -> & apart_yes & apart_no & inside & outside).
  apply (Nat.add_le_mono _ 1).
  - destruct yes as [| i [| j yes]]; cbn; try lia. exfalso.
    generalize (proj1 apart_yes j (in_eq _ _)) (triangle (p i) (p j) c).
    destruct (inside i), (inside j); auto with datatypes. lra.
  - apply IH; [easy |]. intros i [(c' & [<- | ?] & ?)%near ?]%outside;
      [easy | eauto].
Qed.
End Covers.

(** ** The covering number of a set *)

Section CoveringNumber.
Context {I : Type} (d : I -> I -> R).

Lemma coverable_of_covered u N : covered d (fun i => i) u N -> coverable d u.
Proof. intros (l & _ & covers). now exists l. Qed.

Lemma covering_number_le u N :
  covered d (fun i => i) u N -> covering_number d u <= N.
Proof. apply fewest_balls_le. Qed.

Lemma covering_number_cover u :
  coverable d u -> covered d (fun i => i) u (covering_number d u).
Proof.
  intros [l covers]. apply (fewest_balls_cover _ _ _ (INR (length l))).
  exists l. split; [now right | easy].
Qed.

Theorem packing_covering u N :
  pseudometric d -> packings_at_most d (fun i => i) u N -> 0 < u -> 0 <= N ->
  covering_number d u <= N.
Proof.
  intros. apply covering_number_le, (packing_covering_at_most d (fun i => i));
    routine.
Qed.

Lemma packings_below_covering_number u : pseudometric d -> coverable d u ->
  packings_at_most d (fun i => i) (2 * u) (covering_number d u).
Proof. auto using covering_packing, covering_number_cover. Qed.

(** A cover of the parameters gives one of the class. *)
Lemma parameters_cover {Z} (F : I -> Z -> R) K u N :
  lipschitz_in F d K -> 0 < K ->
  coverable d (u / K) -> covering_number d (u / K) <= N ->
  uniformly_covered F u N.
Proof.
  intros slope positive (l & few & covers)%covering_number_cover small.
  exists l. split; [lra |]. intros i.
  destruct (covers i) as (j & ? & near%le_div_iff); [| easy]. exists j.
  split; [easy |]. intros z. specialize (slope i j z). lra.
Qed.
End CoveringNumber.

(** ** Covers in the supremum norm *)

Lemma sample_distance_le {Z m} (s : sample Z m) f g u :
  0 <= u -> (forall z, Rabs (f z - g z) <= u) -> sample_distance s f g <= u.
Proof.
  intros nonneg near. apply sqrt_le; [easy |].
  destruct m; [rewrite (sample_0 s); unfold mean; cbn; nra |].
  rewrite <- (mean_const (u ^ 2) s) by (apply (le_INR 1); lia).
  apply mean_mono. intros z. specialize (near z). apply Rabs_le_iff in near.
  nra.
Qed.

Lemma covered_of_uniformly {Z I} (F : I -> Z -> R) {m} (s : sample Z m) u N :
  uniformly_covered F u N -> 0 <= u -> covered_inside (sample_distance s) F u N.
Proof.
  intros (l & few & covers) nonneg. exists l. split; [easy |]. intros i.
  destruct (covers i) as (j & ? & near). eauto using sample_distance_le.
Qed.

Theorem covering_bound {Z I} (D : law Z) (F : I -> Z -> R) m N u delta :
  inhabited I -> class_in_range F 0 1 -> uniformly_covered F u N ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 1 <= N -> 0 <= u ->
  with_confidence (iid D m) delta (fun s => forall i,
    D (F i) <= mean (F i) s + 2 * u
               + sqrt ((ln N + ln (1 / delta)) / (2 * INR m))).
Proof.
  intros _ range (l & few & covers) size positive small some _.
  rewrite <- ln_share by lra.
  pose proof (share_range N delta some ltac:(lra)) as share.
  apply with_confidence_le with (list_total (fun _ => delta / N) l).
  2: { rewrite list_total_const.
       replace delta with (N * (delta / N)) at 2 by (field; lra). nra. }
  eapply with_confidence_mono.
  - apply with_confidence_list. intros j _.
    apply (hoeffding_confidence D (F j) m 0 1 _ (range j)); lra.
  - intros s centres i. destruct (covers i) as (j & gap%centres & near).
    assert (close : in_range (fun z => F i z - F j z) (- u) u).
    { intros z. apply Rabs_le_iff, near. }
    generalize (expect_between _ D _ _ _ close)
               (mean_between _ _ _ s size close).
    rewrite expect_sub by boundedness. unfold mean, Rminus in *.
    rewrite total_add, total_opp. lra.
Qed.
