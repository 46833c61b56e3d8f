(** * Sums, products and suprema over a set of reals

    A sum in any order is linear and positive. On a finite set it is the total
    of a list, so there every fact comes by induction. *)

From Coq Require Import Permutation FinFun.
From Symbounds Require Export DefinitionsLinks UnboundedMeans RulesFacts.

Lemma same_function (f g : R -> R) : (forall x, f x = g x) -> f = g.
Proof. apply functional_extensionality. Qed.

(** Splits on each indicator in the goal. *)
Ltac by_indicators :=
  unfold indicator; repeat destruct (decide _); try solve [tauto | lra].

(** ** Suprema *)

Lemma le_sup_over A f x : bounded_over A f -> A x -> f x <= sup_over A f.
Proof.
  intros [M below] inside.
  apply (sup_between (fun x : {x | A x} => f (proj1_sig x)) M
    (exist _ x inside)).
  intros [y ?]. now apply below.
Qed.

Lemma sup_over_le A f M :
  occupied A -> (forall x, A x -> f x <= M) -> sup_over A f <= M.
Proof.
  intros [x inside] below. apply sup_le;
    [exact (inhabits (exist _ x inside)) |].
  intros [y ?]. now apply below.
Qed.

Lemma sup_over_largest (A : R -> Prop) f x :
  A x -> (forall y, A y -> f y <= f x) -> sup_over A f = f x.
Proof.
  intros inside largest. apply Rle_antisym.
  - apply sup_over_le; [now exists x | easy].
  - apply le_sup_over; [now exists (f x) | easy].
Qed.

Lemma largest_member A (f : R -> R) : finite_set A -> occupied A ->
  exists x, A x /\ forall y, A y -> f y <= f x.
Proof.
  intros (l & _ & same) [first inside].
  enough (exists x, A x /\ forall y, In y l -> f y <= f x) as (x & ? & ?).
  { exists x. split; [easy |]. intros y ?%same. auto. }
  assert (within : forall x, In x l -> A x) by apply same. clear same.
  induction l as [| a l IH]; [now exists first |].
  destruct IH as (x & ? & largest); [auto with datatypes |].
  destruct (Rle_dec (f a) (f x)); [exists x | exists a];
    (split; [auto with datatypes |]); intros y [<- | ?%largest]; lra.
Qed.

(** ** Sums *)

Lemma added_total f l : added f l = list_total f l.
Proof. induction l as [| x l IH]; [easy |]. cbn. now rewrite <- IH. Qed.

Lemma list_total_ext (f g : R -> R) l :
  (forall x, In x l -> f x = g x) -> list_total f l = list_total g l.
Proof. induction l; cbn; intros same; [| f_equal]; auto. Qed.

Lemma list_total_padded (f : R -> R) l : NoDup l -> forall l',
  NoDup l' -> incl l l' -> (forall x, In x l' -> ~ In x l -> f x = 0) ->
  list_total f l' = list_total f l.
Proof.
  induction 1 as [| a l new _ IH]; intros l' distinct within zero.
  { rewrite (list_total_ext f (fun _ => 0)), list_total_const by auto.
    cbn. ring. }
  destruct (in_split a l') as (before & after & ->); [apply within; now left |].
  apply NoDup_remove in distinct as [distinct absent].
  cbn. rewrite <- (IH (before ++ after)); [| easy | |].
  - rewrite !list_total_app. cbn. ring.
  - intros x inside. specialize (within x (or_intror inside)).
    rewrite in_app_iff in *. cbn in within. intuition congruence.
  - intros x inside outside. apply zero.
    + rewrite in_app_iff in *. cbn. tauto.
    + now intros [-> | ?].
Qed.

Lemma sums_to_le A B f g s t : sums_to A f s -> sums_to B g t ->
  (forall x, indicator (A x) * f x <= indicator (B x) * g x) -> s <= t.
Proof.
  intros first second below. apply le_of_slack. intros eta slack.
  destruct (first (eta / 2)) as [l near]; [lra |].
  destruct (second (eta / 2)) as [l' near']; [lra |].
  set (both := nodup Req_EM_T (l ++ l')).
  assert (incl l both /\ incl l' both) as [has has'].
  { split; intros x ?; apply nodup_In, in_app_iff; auto. }
  generalize (near both (NoDup_nodup _ _) has)
    (near' both (NoDup_nodup _ _) has')
    (list_total_mono _ _ both (fun x _ => below x)).
  rewrite !added_total, !Rabs_le_iff. lra.
Qed.

Lemma sum_over_value A f s : sums_to A f s -> summable A f /\ sum_over A f = s.
Proof.
  intros sums. split; [now exists s |].
  apply (sup_over_largest _ (fun s => s)); [easy |]. intros t other.
  apply (sums_to_le _ _ _ _ _ _ other sums). intros. lra.
Qed.

Lemma sums_to_sum A f : summable A f -> sums_to A f (sum_over A f).
Proof. intros [s sums]. now rewrite (proj2 (sum_over_value _ _ _ sums)). Qed.

(** A sum depends only on the terms, each cut off outside the set. *)
Lemma same_terms A B f g :
  (forall x, indicator (A x) * f x = indicator (B x) * g x) ->
  sums_to A f = sums_to B g.
Proof. intros same%same_function. unfold sums_to. now rewrite same. Qed.

Lemma sums_to_linear A B C c f g h s t : sums_to A f s -> sums_to B g t ->
  (forall x, indicator (C x) * h x
             = c * (indicator (A x) * f x) + indicator (B x) * g x) ->
  sums_to C h (c * s + t).
Proof.
  intros first second same%same_function eta slack. pose proof (Rabs_pos c).
  set (small := eta / (Rabs c + 1)).
  assert (positive : 0 < small) by (apply lt_div_iff; lra).
  destruct (first _ positive) as [l near], (second _ positive) as [l' near'].
  exists (l ++ l'). intros all distinct [has has']%incl_app_inv.
  generalize (near all distinct has) (near' all distinct has').
  rewrite same, !added_total, list_total_add, list_total_scale.
  set (u := list_total _ all). set (v := list_total _ all). intros.
  replace (c * u + v - (c * s + t)) with (c * (u - s) + (v - t)) by ring.
  replace eta with (Rabs c * small + small) by (unfold small; field; lra).
  rewrite Rabs_triang, Rabs_mult. nra.
Qed.

Lemma sums_to_list A f l : lists A l -> sums_to A f (list_total f l).
Proof.
  intros [distinct same] eta slack. exists l. intros l' distinct' within.
  rewrite added_total, (list_total_padded _ l), (list_total_ext _ f); try easy.
  - split_Rabs; lra.
  - intros x ?%same. by_indicators.
  - intros x _. rewrite <- same. by_indicators.
Qed.

Lemma sum_over_list A f l : lists A l -> sum_over A f = list_total f l.
Proof. intros. now apply sum_over_value, sums_to_list. Qed.

Lemma sums_to_zero A : sums_to A (fun _ => 0) 0.
Proof.
  intros eta slack. exists nil. intros l _ _.
  rewrite added_total, (list_total_ext _ (fun _ => 0)), list_total_const
    by (intros; ring).
  split_Rabs; lra.
Qed.

Lemma lists_one a : lists (fun x => x = a) (a :: nil).
Proof. split; [repeat constructor; auto | cbn; intuition]. Qed.

(** ** Products *)

Lemma product_over_list A f l : lists A l -> product_over A f = multiplied f l.
Proof.
  intros listed. apply (sup_over_largest _ (fun p => p)); [now exists l |].
  intros p (l' & [distinct' same'] & ->). destruct listed as [distinct same].
  assert (order : Permutation l' l).
  { apply NoDup_Permutation; try easy. intros x. now rewrite <- same, same'. }
  apply Req_le. clear - order. unfold multiplied.
  induction order; cbn; [easy | congruence | ring | congruence].
Qed.

Lemma multiplied_cons f a l : multiplied f (a :: l) = f a * multiplied f l.
Proof. reflexivity. Qed.

Lemma multiplied_ext f g l :
  (forall x, In x l -> f x = g x) -> multiplied f l = multiplied g l.
Proof. induction l; cbn; intros same; [| f_equal]; auto. Qed.

Lemma multiplied_product f g l :
  multiplied (fun x => f x * g x) l = multiplied f l * multiplied g l.
Proof. induction l as [| a l IH]; rewrite ?multiplied_cons, ?IH; cbn; ring. Qed.

Lemma multiplied_ones f l :
  (forall x, In x l -> f x = 1) -> multiplied f l = 1.
Proof.
  induction l as [| a l IH]; intros one; [easy |].
  rewrite multiplied_cons, IH, one by auto with datatypes. ring.
Qed.

Lemma multiplied_one i c l : NoDup l -> In i l ->
  multiplied (fun x => if Req_EM_T x i then c else 1) l = c.
Proof.
  induction 1 as [| a l new _ IH]; [easy |]. intros inside.
  rewrite multiplied_cons. destruct (Req_EM_T a i) as [-> | other].
  - rewrite multiplied_ones; [ring |]. intros x ?.
    destruct Req_EM_T; congruence.
  - rewrite IH; [ring | now destruct inside].
Qed.

(** Turns the goal into one about any list of members of the finite set. *)
Ltac on_a_list finite l within :=
  let listed := fresh "listed" in
  destruct finite as [l listed];
  rewrite ?(fun f => sum_over_list _ f l listed),
    ?(fun f => product_over_list _ f l listed);
  pose proof (fun x => proj2 (proj2 listed x)) as within; clear listed.

(** ** Ranges of whole numbers *)

Definition counted_from a n := map (fun k => a + INR k) (seq 0 n).

Lemma integer_step x y : is_integer x -> is_integer y -> x <= y \/ y + 1 <= x.
Proof.
  intros [a ->] [b ->]. rewrite <- plus_IZR.
  destruct (Z.le_gt_cases a b); [left | right]; apply IZR_le; lia.
Qed.

Lemma lists_between a n : is_integer a ->
  lists (integers_between a (a + INR n - 1)) (counted_from a n).
Proof.
  intros whole_a. split.
  { apply Injective_map_NoDup, seq_NoDup. intros j k ?. apply INR_eq. lra. }
  intros x. unfold counted_from. rewrite in_map_iff. split.
  - intros [[whole_x ?] ?]. change (is_integer x) in whole_x.
    assert (INR (whole (x - a)) = x - a) by (apply INR_whole; [integer | lra]).
    exists (whole (x - a)). split; [lra |].
    apply in_seq. split; [lia | apply INR_lt; cbn; lra].
  - intros (k & <- & [_ below%le_INR]%in_seq). rewrite S_INR in below.
    cbn in below. pose proof (pos_INR k). repeat split; try lra.
    change (is_integer (a + INR k)). integer.
Qed.

Lemma total_counted f a n :
  list_total f (counted_from a n) = sum_below n (fun k => f (a + INR k)).
Proof.
  unfold counted_from. induction n as [| n IH]; [easy |].
  rewrite seq_S, map_app, list_total_app, IH. cbn. ring.
Qed.

Lemma sum_over_between f a n : is_integer a ->
  sum_over (integers_between a (a + INR n - 1)) f
  = sum_below n (fun k => f (a + INR k)).
Proof.
  intros. rewrite <- total_counted. now apply sum_over_list, lists_between.
Qed.

Lemma length_of_range a b : is_integer a -> is_integer b -> a <= b + 1 ->
  exists n, b = a + INR n - 1.
Proof.
  intros. exists (whole (b - a + 1)). rewrite INR_whole; [lra | integer | lra].
Qed.

Lemma finite_part (A : R -> Prop) l : (forall x, A x -> In x l) -> finite_set A.
Proof.
  intros within.
  exists (nodup Req_EM_T (filter (fun x => if decide (A x) then true else false)
    l)).
  split; [apply NoDup_nodup |]. intros x. rewrite nodup_In, filter_In.
  specialize (within x). destruct (decide (A x)); intuition congruence.
Qed.

(** A series of nonnegative terms has the supremum of its partial sums. *)
Lemma sums_to_series f a s : is_integer a ->
  (forall x, integers_from a x -> 0 <= f x) ->
  (forall n, sum_below n (fun k => f (a + INR k)) <= s) ->
  (forall eta, 0 < eta ->
     exists n, s - eta <= sum_below n (fun k => f (a + INR k))) ->
  sums_to (integers_from a) f s.
Proof.
  intros whole_a nonneg below near eta [n close]%near.
  exists (counted_from a n). intros l distinct within.
  assert (part : forall n, incl (counted_from a n) l ->
    list_total (fun x => indicator (integers_between a (a + INR n - 1) x) * f x)
      l
    = sum_below n (fun k => f (a + INR k))).
  { intros j has. destruct (lists_between a j whole_a) as [? same].
    rewrite (list_total_padded _ (counted_from a j)), <- total_counted;
      try easy.
    - apply list_total_ext. intros x ?%same. by_indicators.
    - intros x _. rewrite <- same. by_indicators. }
  rewrite added_total. set (total := list_total _ l).
  assert (sum_below n (fun k => f (a + INR k)) <= total).
  { rewrite <- part by easy. apply list_total_mono. intros x _.
    specialize (nonneg x). unfold integers_between. by_indicators.
    apply nonneg in i. lra. }
  assert (total <= s); [| apply Rabs_le_iff; lra].
  destruct (INR_unbounded (list_total Rabs l - a + 1)) as [far beyond].
  rewrite <- (below far), <- total_counted.
  unfold total. rewrite <- (list_total_ext (fun x => indicator (In x l)
    * (indicator (integers_from a x) * f x))) by (intros; by_indicators).
  eapply sums_to_le; [apply (sums_to_list (fun x => In x l)); now split
    | now apply sums_to_list, lists_between |].
  intros x. specialize (nonneg x). unfold integers_between.
  pose proof (le_list_total Rabs l x Rabs_pos). pose proof (Rle_abs x).
  by_indicators; intuition lra.
Qed.
